package io.db2imcp.query.arithmetic;

import io.db2imcp.business.PartReader;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A statement with its operators, and the tables that it names.
 *
 * @param tables by the offset of their names in the text
 */
public record Statement(List<Part> parts, Map<Integer, TableReference> tables) {
  public static Statement of(ParsedQuery query, List<TableReference> references) {
    return new Statement(
        PartReader.read(query),
        references.stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    table -> query.tokens().get(table.name().span().from()).offset(),
                    table -> table,
                    (first, again) -> first)));
  }
}
