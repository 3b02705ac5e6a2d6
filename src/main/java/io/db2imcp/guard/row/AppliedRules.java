package io.db2imcp.guard.row;

import io.db2imcp.guard.statement.TextEditor.Insertion;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The row rules in a statement's text, and where their values go among the caller's.
 *
 * @param tables the ruled tables that the statement names, as {@code LIBRARY.TABLE}
 * @param insertions the values of each reference's rules, in the order of the text
 */
public record AppliedRules(List<String> tables, List<Insertion> insertions) {
  public static final AppliedRules NONE = new AppliedRules(List.of(), List.of());

  /** The values that the rules take from the caller's claims. */
  public List<@Nullable Object> values() {
    List<@Nullable Object> values = new ArrayList<>();
    insertions.forEach(insertion -> values.addAll(insertion.values()));
    return values;
  }

  /** The values for all the markers of the text sent. */
  public List<@Nullable Object> merge(List<? extends @Nullable Object> callers) {
    List<@Nullable Object> all = new ArrayList<>(callers);
    for (Insertion insertion : insertions) {
      all.addAll(insertion.after() + all.size() - callers.size(), insertion.values());
    }
    return all;
  }

  /** Where a marker of the text sent stood in the caller's, both from 1. Empty for a claim's. */
  public OptionalInt callersPosition(int sent) {
    int position = sent;
    for (Insertion insertion : insertions) {
      if (position <= insertion.after()) {
        break;
      }
      position -= insertion.values().size();
      if (position <= insertion.after()) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(position);
  }
}
