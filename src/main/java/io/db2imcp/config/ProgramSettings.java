package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.sql.Names;
import java.util.List;

/**
 * How {@code where_used} searches programs.
 *
 * @param libraries those that it searches when a call names none
 * @param dsppgmref whether it may run that CL command
 */
public record ProgramSettings(List<String> libraries, boolean dsppgmref) {
  public static final String LIBRARIES = "DB2I_PROGRAM_LIBRARIES";
  public static final String DSPPGMREF = "DB2I_DSPPGMREF";
  public static final int MOST_LIBRARIES = 25;

  static ProgramSettings read(SettingSource source) {
    List<String> libraries = source.list(LIBRARIES, "[^*\\s]+", "a list of library names");
    if (libraries.size() >= MOST_LIBRARIES) {
      throw new SettingException(
          LIBRARIES, "takes at most " + (MOST_LIBRARIES - 1) + " libraries.");
    }
    return new ProgramSettings(
        libraries.stream().map(Names::fold).toList(), source.flag(DSPPGMREF, true));
  }
}
