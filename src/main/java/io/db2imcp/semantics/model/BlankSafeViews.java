package io.db2imcp.semantics.model;

import io.db2imcp.business.YamlView;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.guard.resolve.QueryResolver;
import io.db2imcp.guard.statement.TextEditor;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import io.db2imcp.sql.tree.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Rewrites the views of the YAML so that they read a blank zoned field as null. Each file that has
 * such fields is replaced by a query with the same columns, so the rest of the text keeps its
 * meaning.
 */
final class BlankSafeViews {
  private final Session session;
  private final Map<YamlView, YamlView> rewritten = new HashMap<>();

  BlankSafeViews(Session session) {
    this.session = session;
  }

  YamlView of(YamlView view) {
    return rewritten.computeIfAbsent(view, this::rewrite);
  }

  private YamlView rewrite(YamlView view) {
    String sql =
        (view.withClause().isEmpty() ? "" : "WITH " + view.withClause() + " ") + view.body();
    ParsedQuery query = QueryParser.parse(sql);
    List<Token> tokens = query.tokens();
    List<TableReference> references =
        new QueryResolver(
                session.unfilteredCatalog(), (name, log) -> table(name), session.defaultLibrary())
            .resolve(query)
            .lineage()
            .references();
    Set<String> written = TextEditor.namesIn(query);
    List<Name> inHex =
        query.references().stream()
            .map(Reference::name)
            .filter(name -> isOnlyArgumentOfHex(name.span(), tokens))
            .toList();
    Map<Span, String> edits = new TreeMap<>(Comparator.comparingInt(Span::from).reversed());
    for (TableReference reference : references) {
      Name name = reference.name();
      Set<Column> columns = reference.columns().keySet();
      // A column list or a FOR SYSTEM_TIME clause would not fit the query that replaces the name.
      if (reference.span().to() - name.span().to() > 2
          || columns.stream().noneMatch(Column::isZoned)) {
        continue;
      }
      Set<String> items = new LinkedHashSet<>();
      for (Column column : columns) {
        items.add(item(column, written));
        // HEX is how an author tests a field for blanks, so it must be given the stored bytes.
        for (Name field : inHex) {
          if (column.isZoned() && column.isNamed(field.last())) {
            String bytes = Names.quote("hex " + field.last());
            items.add(Literals.bytes(column) + " AS " + bytes);
            Span span = field.span();
            edits.put(
                new Span(span.from() - 2, span.to() + 1),
                (field.isQualified() ? Names.quote(field.qualifier().last()) + "." : "") + bytes);
          }
        }
      }
      edits.put(
          name.span(),
          "(SELECT %s FROM %s)%s"
              .formatted(
                  String.join(", ", items),
                  name.parts().stream().map(Names::quote).collect(Collectors.joining(".")),
                  reference.correlation() == null ? " AS " + Names.quote(name.last()) : ""));
    }
    StringBuilder text = new StringBuilder(sql);
    edits.forEach(
        (span, edit) ->
            text.replace(tokens.get(span.from()).offset(), tokens.get(span.to() - 1).end(), edit));
    return YamlView.parse(view.name(), text.toString(), view.origin());
  }

  private static boolean isOnlyArgumentOfHex(Span name, List<Token> tokens) {
    return name.from() > 1
        && tokens.get(name.from() - 2).is("HEX")
        && tokens.get(name.from() - 1).is("(")
        && tokens.get(name.to()).is(")");
  }

  /** A column of a query has one name, so it gets that which the view uses. */
  private static String item(Column column, Set<String> written) {
    boolean bySystemName =
        written.contains(column.systemName()) && !written.contains(column.name());
    String stored = Literals.name(column);
    return "%s AS %s"
        .formatted(
            column.unlessBlank(stored), bySystemName ? Names.quote(column.systemName()) : stored);
  }

  /** Empty for another view of the YAML, which is rewritten by itself. */
  private Optional<Table> table(Name name) {
    if (!name.isQualified() && session.business().model().view(name.last()).isPresent()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
            name.isQualified() ? name.qualifier().last() : session.defaultLibrary())
        .flatMap(library -> session.catalog().exactTable(library, name.last()))
        .map(session.catalog()::target);
  }
}
