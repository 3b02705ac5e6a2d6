package io.db2imcp.guard;

import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.row.AppliedRules;
import io.db2imcp.guard.statement.SentText;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement that the guard passed, for one caller on one system. Only the guard can make one. */
public final class CheckedQuery {
  /**
   * What the guard found in the catalog.
   *
   * @param premises must be confirmed before the caller is shown a row or an error. There are none
   *     if nothing is hidden from the caller
   * @param confirmFirst whether they must also be confirmed before the statement is sent, because
   *     what it does cannot be taken back
   */
  public record Basis(Premises premises, boolean confirmFirst, ColumnsRead read) {}

  private final SentText text;
  private final int markerCount;
  private final @Nullable ParsedQuery parsed;
  private final Lineage lineage;
  private final ResultMasks masks;
  private final AppliedRules rules;
  private final StatementEffects effects;
  private final Basis basis;

  CheckedQuery(
      SentText text,
      int markerCount,
      @Nullable ParsedQuery parsed,
      Lineage lineage,
      ResultMasks masks,
      AppliedRules rules,
      StatementEffects effects,
      Basis basis) {
    this.text = text;
    this.markerCount = markerCount;
    this.parsed = parsed;
    this.lineage = lineage;
    this.masks = masks;
    this.rules = rules;
    this.effects = effects;
    this.basis = basis;
  }

  /**
   * The text to send: the checked tokens without comments, with every name qualified as resolved.
   *
   * @param rowCap at least 1. It spares the host, but is left out of VALUES and where the query's
   *     own limit is not a plain number, so whoever fetches must still count rows
   */
  public String text(long rowCap) {
    return text.capped(rowCap);
  }

  /** How many markers the author wrote. Row rules may add more to the text. */
  public int markerCount() {
    return markerCount;
  }

  /** The tables and views read, each once. An alias is given as its target. */
  public List<Table> tables() {
    return lineage.references().stream().map(Lineage.TableReference::table).distinct().toList();
  }

  /** As its author wrote it. Empty for a statement that was not analysed. */
  public Optional<ParsedQuery> parsed() {
    return Optional.ofNullable(parsed);
  }

  public Lineage lineage() {
    return lineage;
  }

  public ResultMasks masks() {
    return masks;
  }

  public AppliedRules rules() {
    return rules;
  }

  public StatementEffects effects() {
    return effects;
  }

  public Basis basis() {
    return basis;
  }
}
