package io.db2imcp.guard.statement;

/**
 * The text that Db2 receives.
 *
 * @param beforeCap the capped text up to the row count
 * @param afterCap the capped text after it
 * @param ownLimit a cap of this many rows or more is not applied
 */
public record SentText(String uncapped, String beforeCap, String afterCap, long ownLimit) {
  public static SentText withoutCap(String text) {
    return new SentText(text, "", "", Long.MIN_VALUE);
  }

  public String capped(long rowCap) {
    return rowCap >= ownLimit ? uncapped : beforeCap + rowCap + afterCap;
  }
}
