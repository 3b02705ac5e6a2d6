package io.db2imcp.guard.resolve;

import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves the table references of FROM clauses, and adds each table's to {@code reads}. */
record FromResolver(
    QueryResolver queries,
    ExpressionResolver expressions,
    @Nullable String defaultLibrary,
    List<TableRead> reads) {
  private static final List<QueryColumn> UNKNOWN = List.of(QueryColumn.UNLISTED);

  /**
   * Returns a reference's columns in the order of a star.
   *
   * @param relations those to its left in the FROM clause, to which its own are added
   * @param outer the scope outside that clause's query
   */
  List<QueryColumn> reference(From from, List<Relation> relations, Scope outer) {
    if (from instanceof From.Join join) {
      return join(join, relations, outer).inOrder();
    }
    Relation relation = relation(from, relations, outer);
    queries.count(relation.columns);
    relations.add(relation);
    Optional.ofNullable(relation.exposed)
        .ifPresent(own -> queries.localNames.add(own.name().last()));
    return relation.columns;
  }

  List<Lineage.TableReference> references() {
    return reads.stream()
        .map(TableRead::finish)
        .sorted(Comparator.comparingInt(reference -> reference.span().from()))
        .toList();
  }

  private Relation relation(From from, List<Relation> before, Scope outer) {
    if (from instanceof From.Table table) {
      expressions.useAll(table.period(), outer, Use.EXPRESSION);
      return table(table);
    }
    if (from instanceof From.CommonTable common) {
      int at = common.span().from();
      Name name = new Name(common.definition().parts(), new Span(at, at + 1));
      ExposedName own = new ExposedName(ExposedName.Kind.COMMON_TABLE, name, null);
      return relation(common.correlation(), own, null, queries.columnsOf(common.definition()));
    }
    Scope lateral = outer.inner(List.copyOf(before));
    if (from instanceof From.Derived derived) {
      List<QueryColumn> columns =
          queries.query(derived.query(), derived.lateral() ? lateral : outer);
      return relation(derived.correlation(), null, null, columns);
    }
    From.Function function = (From.Function) from;
    expressions.use(function.call(), lateral, Use.EXPRESSION);
    return relation(
        function.correlation(), null, null, QueryColumn.renamed(UNKNOWN, function.columns()));
  }

  private Relation table(From.Table reference) {
    Name name = reference.name();
    String library = name.isQualified() ? name.qualifier().toString() : defaultLibrary;
    ExposedName own = new ExposedName(ExposedName.Kind.TABLE, name, library);
    Resolution.TableUse use = queries.table(reference).orElse(null);
    if (use == null) {
      // The table is already a finding, and its columns should not add more.
      return relation(reference.correlation(), own, null, UNKNOWN);
    }
    TableRead read = new TableRead(use);
    reads.add(read);
    List<QueryColumn> columns =
        use.columns().stream().map(column -> QueryColumn.of(column, read)).toList();
    return relation(reference.correlation(), own, use.table().qualifiedName(), columns);
  }

  private static Relation relation(
      From.@Nullable Correlation correlation,
      @Nullable ExposedName own,
      @Nullable String tableName,
      List<QueryColumn> columns) {
    return correlation == null
        ? new Relation(own, tableName, columns)
        : new Relation(
            new ExposedName(ExposedName.Kind.CORRELATION, correlation.name(), null),
            tableName,
            QueryColumn.renamed(columns, correlation.columns()));
  }

  private JoinedColumns join(From.Join join, List<Relation> relations, Scope outer) {
    int first = relations.size();
    JoinedColumns columns =
        join.left() instanceof From.Join inner
            ? join(inner, relations, outer)
            : new JoinedColumns(reference(join.left(), relations, outer));
    int firstOfRight = relations.size();
    columns.addAll(reference(join.right(), relations, outer));

    // By the standard a condition sees only what it joins, but Db2 for i may let it see more.
    Scope scope =
        outer
            .uncertainInner(relations.subList(0, first))
            .inner(relations.subList(first, relations.size()));
    expressions.condition(join.on(), scope, Use.JOIN);

    Scope right = Scope.EMPTY.inner(relations.subList(firstOfRight, relations.size()));
    for (Name name : join.using()) {
      // An earlier USING of this name has already noted the relations on its own left.
      int from = columns.joinedBy(name, firstOfRight).orElse(first);
      expressions.useColumn(
          name, Scope.EMPTY.inner(relations.subList(from, firstOfRight)), Use.JOIN);
      expressions.useColumn(name, right, Use.JOIN);
    }
    columns.merge(join.using());
    return columns;
  }
}
