package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.parser.TableRewriter.Details;
import io.db2imcp.sql.parser.TableRewriter.Form;
import io.db2imcp.sql.tree.From.Correlation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites INSERT, UPDATE, DELETE or MERGE as the query that reads all that it reads: {@code SELECT
 * 1 FROM target, LATERAL (VALUES what it stores) WHERE its condition}. Whatever judges queries can
 * then judge it.
 */
record ChangeRewriter(
    TokenReader in,
    Skeleton out,
    ClauseRewriter clauses,
    ExpressionRewriter expressions,
    TableRewriter tables) {
  static final Set<String> STARTS = Names.setOf("INSERT UPDATE DELETE MERGE");

  private static final Phrases OVERRIDING =
      new Phrases("OVERRIDING SYSTEM VALUE; OVERRIDING USER VALUE");
  private static final Phrases WHEN = new Phrases("WHEN MATCHED; WHEN NOT MATCHED");
  private static final Phrases ATOMICITY =
      new Phrases(
          "ATOMIC; NOT ATOMIC; NOT ATOMIC STOP ON SQLEXCEPTION",
          "NOT ATOMIC CONTINUE ON SQLEXCEPTION");

  void statement() {
    String verb = in.word(0);
    in.skip(1);
    out.write("SELECT");
    expressions.constantFrom(0);
    out.write("FROM");
    switch (verb) {
      case "INSERT" -> insert();
      case "UPDATE" -> update();
      case "DELETE" -> {
        in.accept("FROM");
        target(true);
        rowsToChange();
      }
      default -> merge();
    }
  }

  private void insert() {
    in.expect("INTO");
    target(false);
    if (!clauses.holdsQuery(0)) {
      in.columnList();
    }
    in.accept(OVERRIDING);
    stored(
        () -> {
          out.write(", (");
          clauses.query();
          out.write(")");
        });
  }

  private void update() {
    target(true);
    in.accept(OVERRIDING);
    stored(this::assignments);
    rowsToChange();
  }

  private void merge() {
    in.expect("INTO");
    target(true);
    in.expect("USING");
    out.write("JOIN");
    tables.reference();
    in.expect("ON");
    out.write("ON");
    expressions.expression();
    stored(
        () -> {
          while (in.accept(WHEN)) {
            mergeAction();
          }
        });
    in.accept("ELSE", "IGNORE");
    in.accept(ATOMICITY);
  }

  private void mergeAction() {
    if (in.accept("AND")) {
      value();
    }
    in.expect("THEN");
    if (in.accept("UPDATE")) {
      in.accept(OVERRIDING);
      assignments();
    } else if (in.accept("INSERT")) {
      in.columnList();
      in.accept(OVERRIDING);
      in.expect("VALUES");
      value();
    } else if (in.accept("SIGNAL", "SQLSTATE")) {
      in.accept("VALUE");
      value();
      if (in.at("SET")) {
        assignments();
      }
    } else {
      in.expect("DELETE");
    }
  }

  private void target(boolean mayBeNamed) {
    int start = in.index();
    clauses.countTable();
    out.placeholder(in.objectName());
    boolean named = mayBeNamed && !in.at("SET") && !in.at(OVERRIDING);
    alias(Form.TABLE, named ? tables.correlation() : null, start);
  }

  private void alias(Form form, @Nullable Correlation correlation, int start) {
    out.write("AS");
    out.placeholder(new Details(form, List.of(), correlation, in.spanFrom(start)));
  }

  /** Adds the stored values as a lateral table. {@code values} writes a comma before each. */
  private void stored(Runnable values) {
    int start = in.index();
    out.write(", (" + Skeleton.VALUES);
    expressions.constantFrom(0);
    values.run();
    out.write(")");
    alias(Form.LATERAL, null, start);
  }

  private void assignments() {
    in.expect("SET");
    do {
      if (in.columnList().isEmpty()) {
        in.qualifiedName();
      }
      in.expect("=");
      value();
    } while (in.accept(","));
  }

  private void value() {
    out.write(",");
    expressions.expression();
  }

  private void rowsToChange() {
    if (in.at(Names.setOf("WHERE ORDER OFFSET FETCH LIMIT"))) {
      clauses.clauses();
    }
  }
}
