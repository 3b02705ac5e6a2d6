package io.db2imcp.catalog.history;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What changes or renumbers the records of a member, without an entry for each record. */
public enum MemberEvent {
  CLEARED("CR", "was cleared"),
  REORGANIZED("RG", "was reorganized"),
  RESTORED("MR", "was restored"),
  REMOVED("MD", "had a member removed"),
  INITIALIZED("IZ", "was initialized"),
  CHANGES_APPLIED("AY", "had journaled changes applied"),
  CHANGES_REMOVED("RC", "had journaled changes removed");

  private final String type;
  private final String phrase;

  MemberEvent(String type, String phrase) {
    this.type = type;
    this.phrase = phrase;
  }

  /** Empty for an entry about one record. */
  public static Optional<MemberEvent> of(JournalEntry entry) {
    return Stream.of(values()).filter(event -> event.type.equals(entry.type())).findFirst();
  }

  static String sqlList() {
    return Stream.of(values())
        .map(event -> "'" + event.type + "'")
        .collect(Collectors.joining(", "));
  }

  /** What follows the file's name in a sentence. */
  public String phrase() {
    return phrase;
  }
}
