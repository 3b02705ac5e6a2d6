package io.db2imcp.semantics.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query that looks for something which would make an answer wrong without an error.
 *
 * @param subject what it checks, as the start of a sentence
 * @param judge gives a warning, or none, from the rows
 */
public record Probe(
    String subject,
    String sql,
    int maxRows,
    Function<List<List<@Nullable Object>>, Optional<String>> judge) {
  /** For a query whose first row, if it has one, is an example of the fault. */
  public static Probe forExample(String subject, String sql, Function<String, String> warning) {
    return new Probe(
        subject,
        sql,
        1,
        rows ->
            rows.stream()
                .findFirst()
                .map(
                    row ->
                        warning.apply(
                            String.join(
                                ", ",
                                row.stream()
                                    .map(value -> String.valueOf(value).strip())
                                    .toList()))));
  }
}
