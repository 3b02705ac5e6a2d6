package io.db2imcp.guard.row;

import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.resolve.Star;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.IndirectRead;
import io.db2imcp.guard.statement.TextEditor;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Refuses whatever could get round a row rule, and plans the rewrite of each ruled reference. */
public final class RowRuleCheck {
  private static final String UNDER_A_RULE =
      " cannot be used in a statement that a row rule applies to: ";

  private final ParsedQuery query;
  private final Function<Base, RowRuleFinder> finders;
  private final FindingsLog log;
  private final Map<Name, RowRuleRewrite> rewrites = new LinkedHashMap<>();
  private Set<String> namesInStatement = Set.of();

  /** A table's rules are found by the object that the statement names. */
  public RowRuleCheck(ParsedQuery query, Function<Base, RowRuleFinder> finders, FindingsLog log) {
    this.query = query;
    this.finders = finders;
    this.log = log;
  }

  public void check(IndirectRead read) {
    RowRuleFinder finder = finders.apply(read.object());
    if (finder.readsUnknown(read.object())) {
      refuse(read.subject() + " " + Base.Unknown.REFUSAL);
    } else if (finder.isProtected(read.object())) {
      refuse(read.subject() + " reads a table that has a row rule: query the table itself");
    }
  }

  public void check(Resolution.TableUse use) {
    TableRowRules rules = finders.apply(new Base.OfTable(use.table())).of(use.table());
    String name = use.table().qualifiedName();
    if (!rules.hidesAnything()) {
      return;
    }
    if (rules.refusal() != null) {
      refuse(name + " " + rules.refusal());
    } else if (query.changesData()) {
      refuse(name + " is under a row rule, so it cannot be used in a statement that changes data");
    } else if (rules.query() != null && !use.reference().period().isEmpty()) {
      refuse(name + " is a view over a table with a row rule, so it cannot take FOR SYSTEM_TIME");
    } else if (rules.query() != null && rules.testsBySystemName()) {
      refuse(
          name
              + " is a view over a ruled table, and its own rule uses a system column name, which the operator must write in full");
    } else {
      if (rewrites.isEmpty()) {
        namesInStatement = TextEditor.namesIn(query);
      }
      rewrites.put(use.reference().name(), RowRuleRewrite.of(use, rules, namesInStatement));
    }
  }

  public void check(Star star) {
    if (widens(star) && star.columnList(Map.of()).isEmpty()) {
      refuse(
          "Under a row rule, this star cannot go with system names or hidden columns: name the columns");
    }
  }

  /** Whether a star, left as it is, would select columns that a rewrite adds. */
  public boolean widens(Star star) {
    return star.directReferences()
        .map(rewrites::get)
        .anyMatch(rewrite -> rewrite != null && rewrite.addsColumns());
  }

  /** Judges the calls, once the tables are known. Db2 may evaluate one on a row before the rule. */
  public void checkCalls() {
    List<Token> tokens = rewrites.isEmpty() ? List.of() : query.tokens();
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).is("(") && tokens.get(i - 1).isName()) {
        checkCall(tokens.get(i - 1).name());
      }
    }
  }

  private void checkCall(String function) {
    if (function.equals("RAISE_ERROR")
        || IbmNames.hasInAnyLibrary(function, IbmNames.Effect.ACTS)
        || IbmNames.hasInAnyLibrary(function, IbmNames.Effect.FETCHES)) {
      refuse(function + UNDER_A_RULE + "it could be given the values of a hidden row");
    } else if (function.equals("RRN") || function.equals("RID")) {
      refuse(function + UNDER_A_RULE + "record numbers count the hidden rows too");
    } else if (function.equals("HASH_ROW")) {
      refuse(function + UNDER_A_RULE + "it would not hash the stored row");
    }
  }

  /** One for each reference to a ruled table. */
  public List<RowRuleRewrite> rewrites() {
    return List.copyOf(rewrites.values());
  }

  private void refuse(String reason) {
    log.violation(Rule.ROW_RULE, reason);
  }
}
