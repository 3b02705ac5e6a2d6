package io.db2imcp.launcher;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * What one run of the command is given by its process.
 *
 * @param folder where the search for a .env file starts
 * @param out with {@code err}, the stream as it was before Liberty replaced {@link System}'s
 */
public record Invocation(
    Installation installation,
    Map<String, String> variables,
    Path folder,
    InputStream in,
    PrintStream out,
    PrintStream err) {
  /** A new map of the variables, over those of the .env file. */
  public Map<String, String> settings() {
    return DotEnv.under(variables, folder);
  }
}
