package io.db2imcp.guard.row;

import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.statement.TextEditor;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts a derived table of the permitted rows in place of one reference to a ruled table.
 *
 * @param selectList that of the derived table
 * @param addsColumns whether that list has more columns than a star should select
 */
public record RowRuleRewrite(
    Resolution.TableUse use, TableRowRules rules, List<String> selectList, boolean addsColumns) {

  static RowRuleRewrite of(Resolution.TableUse use, TableRowRules rules, Set<String> mentioned) {
    List<Column> columns = use.columns();
    List<Column> visible = columns.stream().filter(column -> !column.hidden()).toList();
    From.Correlation correlation = use.reference().correlation();
    int renamed = correlation == null ? 0 : correlation.columns().size();
    List<String> list =
        renamed == 0
            ? selectList(columns, mentioned)
            : names(renamed == columns.size() ? columns : visible);
    return new RowRuleRewrite(use, rules, list, renamed == 0 && list.size() > visible.size());
  }

  /**
   * A derived table has no hidden columns, and one name for each of its own. So a hidden column or
   * a system name that the statement mentions becomes a column more.
   */
  private static List<String> selectList(List<Column> columns, Set<String> mentioned) {
    List<String> list = new ArrayList<>();
    for (Column column : columns) {
      String name = Names.quote(column.name());
      boolean bySystemName =
          !column.systemName().equals(column.name()) && mentioned.contains(column.systemName());
      if (!column.hidden() || mentioned.contains(column.name())) {
        list.add(bySystemName ? name + " AS " + name : name);
      }
      if (bySystemName) {
        list.add(name + " AS " + Names.quote(column.systemName()));
      }
    }
    return list;
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(column -> Names.quote(column.name())).toList();
  }

  /**
   * Edits the text, and returns the SQL that this adds to it.
   *
   * @param sentName the derived table's correlation name; null if the reference has its own
   */
  public List<SqlFragment> apply(TextEditor editor, List<Token> tokens, @Nullable String sentName) {
    List<SqlFragment> added = new ArrayList<>();
    StringBuilder tail = new StringBuilder(" " + TableRowRules.ROW);
    SqlFragment view = rules.query();
    if (view != null) {
      editor.replace(use.reference().name().span(), "(" + view.text() + ")");
      tail.append(" (").append(String.join(", ", names(use.columns()))).append(')');
      added.add(view);
    }
    if (!rules.conditions().isEmpty()) {
      SqlFragment condition = SqlFragment.join("AND", rules.conditions());
      tail.append(" WHERE ").append(condition.text());
      added.add(condition);
    }
    tail.append(sentName == null ? ")" : ") " + sentName);
    editor.surround(
        withoutCorrelation(use.reference(), tokens),
        "(SELECT " + String.join(", ", selectList) + " FROM ",
        tail.toString(),
        SqlFragment.valuesOf(added));
    return added;
  }

  /** The table's name and its period clause. */
  private static Span withoutCorrelation(From.Table reference, List<Token> tokens) {
    From.Correlation correlation = reference.correlation();
    if (correlation == null) {
      return reference.span();
    }
    int end = correlation.name().span().from();
    boolean as = end > reference.name().span().to() && tokens.get(end - 1).is("AS");
    return new Span(reference.span().from(), as ? end - 1 : end);
  }
}
