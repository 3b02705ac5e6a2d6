package io.db2imcp.catalog.program;

import io.db2imcp.failure.Failure;
import java.util.regex.Pattern;

/** Admits a system name into a CL command or a path, where no marker can hold it by itself. */
final class PlainNames {
  /** The national letters and signs are how $, # and @ read in other CCSIDs. */
  private static final Pattern PLAIN =
      Pattern.compile("(?![0-9_.])[A-Z0-9_.$#@£§¥\\u00C0-\\u017F]{1,10}");

  private PlainNames() {}

  static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }

  /**
   * @throws Failure if the name is one that the system stores in quotes
   */
  static String require(String name) {
    if (!isPlain(name)) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The system name %s needs quotes, and the server puts no such name into a command or a path."
              .formatted(name));
    }
    return name;
  }
}
