package io.db2imcp.semantics.draft;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Metric;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.PersonalColumns;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Writes the annotation of one table, and its masks. */
record AnnotationWriter(TableDraft draft, YamlText yaml) {
  private static final int TABLE = 1;
  private static final int KEY = 2;
  private static final int ENTRY = 3;
  private static final Set<PersonalColumns.Kind> KNOWN_BY_THEIR_END =
      Set.of(PersonalColumns.Kind.NATIONAL_ID, PersonalColumns.Kind.BANK_ACCOUNT);

  /** The column texts are not repeated, since callers get those from the catalog. */
  void annotation() {
    yaml.line(TABLE, YamlText.name(draft.table) + ":");
    String text = Objects.toString(draft.table.text(), "");
    yaml.line(KEY, "description: " + YamlText.scalar(text.isBlank() ? draft.table.name() : text));
    draft.notes.forEach(note -> yaml.comment(KEY, note));
    yaml.section(KEY, "columns", () -> draft.decimals.keySet().forEach(this::doubt));
    yaml.section(KEY, "formats", () -> draft.formats.forEach(this::format));
    entries("decimals", draft.decimals, String::valueOf);
    entries("codes", draft.codes, YamlText::flow);
    entries("lookups", draft.lookups, AnnotationWriter::lookup);
    yaml.section(KEY, "filters", () -> draft.filters.forEach(this::filter));
    yaml.section(KEY, "relations", () -> draft.links.forEach(this::relation));
  }

  void masks() {
    yaml.section(
        TABLE,
        YamlText.name(draft.table),
        () ->
            draft.personal.forEach(
                (column, finding) -> {
                  yaml.comment(KEY, StringUtils.capitalize(finding.reason()) + ".");
                  String rule = KNOWN_BY_THEIR_END.contains(finding.kind()) ? "last4" : "redact";
                  yaml.line(KEY, YamlText.name(column) + ": " + rule);
                }));
  }

  /** Callers who write their own SQL see the decimals too, but no metric's description. */
  private void doubt(Column column) {
    entry(column, YamlText.scalar(Metric.UNCONFIRMED + " its implied decimals are a guess."));
  }

  private <T> void entries(String key, Map<Column, Guess<T>> guesses, Function<T, String> value) {
    yaml.section(
        KEY,
        key,
        () ->
            guesses.forEach(
                (column, guess) -> {
                  yaml.comment(ENTRY, guess.evidence());
                  entry(column, value.apply(guess.value()));
                }));
  }

  private void format(Column column, Guess<List<DateFormat>> guess) {
    List<String> words = guess.value().stream().map(DateFormat::word).toList();
    yaml.comment(ENTRY, guess.evidence());
    if (words.size() == 1) {
      entry(column, words.get(0));
    } else {
      yaml.comment(
          ENTRY,
          "%s: %s. The sample fits each, so choose one."
              .formatted(column.name(), String.join(" or ", words)));
    }
  }

  private static String lookup(CodeFile.CodeList list) {
    return "{ table: %s, key: %s, label: %s, where: %s }"
        .formatted(
            YamlText.name(list.file().table()),
            YamlText.name(list.file().key()),
            YamlText.name(list.file().label()),
            YamlText.scalar(list.where()));
  }

  private void filter(Column column, Guess<String> guess) {
    yaml.comment(ENTRY, guess.evidence());
    yaml.line(
        ENTRY,
        "- { sql: %s, columns: [%s] }"
            .formatted(YamlText.scalar(guess.value()), YamlText.name(column)));
  }

  private void relation(Guess<Link> guess) {
    Link link = guess.value();
    yaml.comment(ENTRY, guess.evidence());
    yaml.line(
        ENTRY,
        "- { table: %s, join: %s, cardinality: %s }"
            .formatted(
                YamlText.name(link.to()),
                YamlText.flow(link.columns(), YamlText::name, YamlText::name),
                link.oneToOne() ? "one-to-one" : "many-to-one"));
  }

  private void entry(Column column, String value) {
    yaml.line(ENTRY, YamlText.name(column) + ": " + value);
  }
}
