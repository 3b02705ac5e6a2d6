package io.db2imcp.guard;

import io.db2imcp.guard.resolve.ExposedName;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.resolve.Resolution.Qualifier;
import io.db2imcp.guard.resolve.Star;
import io.db2imcp.guard.row.AppliedRules;
import io.db2imcp.guard.row.RowRuleRewrite;
import io.db2imcp.guard.row.SqlFragment;
import io.db2imcp.guard.row.TableRowRules;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.guard.statement.SentText;
import io.db2imcp.guard.statement.TextEditor;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The third pass: makes the text to send, with every name qualified and the row rules in it. */
final class StatementRewriter {
  /**
   * A statement as it is sent.
   *
   * @param objects the tables, routines, types and sequences that the text names
   * @param localNames the names by which the text refers to its tables and WITH definitions
   */
  record Rewritten(
      SentText text, AppliedRules rules, Set<ObjectName> objects, Set<String> localNames) {
    SqlFragment asFragment() {
      return new SqlFragment(text.uncapped(), rules.values(), objects, localNames);
    }
  }

  private final ParsedQuery query;
  private final Judge judge;
  private final TextEditor editor;

  /** New correlation names, each under the name of the table reference that it replaces. */
  private final Map<Name, String> sentNames;

  StatementRewriter(ParsedQuery query, Judge judge, Map<Name, String> sentNames) {
    this.query = query;
    this.judge = judge;
    this.editor = new TextEditor(query);
    this.sentNames = new HashMap<>(sentNames);
  }

  Rewritten rewrite(Resolution resolution) {
    Map<Name, ObjectName> admitted = judge.libraries().admitted();
    admitted.forEach((name, object) -> editor.qualify(name, object.library()));
    Set<ObjectName> objects = new HashSet<>(admitted.values());
    Set<String> localNames = new HashSet<>(resolution.localNames());
    Set<String> ruledTables = new LinkedHashSet<>();
    for (RowRuleRewrite rule : judge.rows().rewrites()) {
      Name table = rule.use().reference().name();
      if (rule.use().reference().correlation() == null) {
        // A derived table's name has no library, so the table's own could clash with another's.
        String name = editor.unusedName(table.last());
        sentNames.put(table, name);
        localNames.add(Names.unquote(name));
      }
      for (SqlFragment added : rule.apply(editor, query.tokens(), sentNames.get(table))) {
        objects.addAll(added.objects());
        localNames.addAll(added.localNames());
      }
      localNames.add(TableRowRules.ROW);
      ruledTables.add(rule.use().table().qualifiedName());
    }
    List<Qualifier> qualifiers = new ArrayList<>();
    for (Resolution.Found found : resolution.found()) {
      if (found instanceof Qualifier qualifier) {
        qualifiers.add(qualifier);
        respell(qualifier);
      } else if (found instanceof Star star) {
        expand(star);
      }
    }
    renameWhatCouldPassForALibrary(qualifiers);
    AppliedRules rules = new AppliedRules(List.copyOf(ruledTables), editor.insertions());
    return new Rewritten(editor.finish(), rules, objects, localNames);
  }

  private void respell(Qualifier qualifier) {
    Name written = qualifier.written();
    String sentName = sentNames.get(qualifier.meaning().name());
    if (sentName != null) {
      editor.replace(written.span(), sentName);
    } else if (written.isQualified()) {
      editor.qualify(written, written.parts().get(0));
    }
  }

  /**
   * Writes out a star over a masked table, so that a table altered since the catalog was read
   * cannot move a masked column to where no mask is. A star whose columns cannot all be named
   * stays, and {@code ResultMasks} checks what comes back.
   */
  private void expand(Star star) {
    if (judge.rows().widens(star)
        || star.tables().anyMatch(table -> judge.masks().masksOn(table).hidesAnything())) {
      // The blanks part the list from a word that touched the star, as in SELECT*FROM.
      Span span = star.item().span();
      star.columnList(sentNames).ifPresent(list -> editor.replace(span, " " + list + " "));
    }
  }

  /**
   * In {@code SELECT PAYROLL.RATE FROM TABLE(F()) PAYROLL}, RATE is either a column of F or a
   * global variable outside the allowlist. Under a name that no library has, it can only be F's.
   */
  private void renameWhatCouldPassForALibrary(List<Qualifier> qualifiers) {
    Map<ExposedName, String> renamed = new HashMap<>();
    for (Qualifier qualifier : qualifiers) {
      if (qualifier.ofUnlistedColumn()
          && qualifier.meaning().kind() != ExposedName.Kind.TABLE
          && !judge.libraries().allows(qualifier.written().last())) {
        renamed.computeIfAbsent(qualifier.meaning(), this::rename);
      }
    }
    for (Qualifier qualifier : qualifiers) {
      String name = renamed.get(qualifier.meaning());
      if (name != null) {
        editor.replace(qualifier.written().span(), name);
      }
    }
  }

  private String rename(ExposedName exposed) {
    String name = editor.unusedName(exposed.name().last());
    Span span = exposed.name().span();
    boolean hasCorrelation = exposed.kind() == ExposedName.Kind.CORRELATION;
    editor.replace(span, hasCorrelation ? name : editor.spell(span.from()) + " " + name);
    return name;
  }
}
