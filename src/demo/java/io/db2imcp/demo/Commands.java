package io.db2imcp.demo;

import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.engine.SessionLocal;
import org.h2.value.ValueNull;
import org.h2.value.ValueVarchar;

/**
 * The two CL commands that QCMDEXC takes here. A file in QTEMP is a variable of the job's session,
 * which holds the name of the library that DSPPGMREF described.
 */
record Commands(Dictionary dictionary, SessionLocal session) {
  private static final Pattern REFERENCES =
      Pattern.compile(
          "(?:QSYS/)?DSPPGMREF PGM\\(([^/ ()]+)/\\*ALL\\) OBJTYPE\\(\\*ALL\\) OUTPUT\\(\\*OUTFILE\\)"
              + " OUTFILE\\((QTEMP/\\w+)\\)(?: OUTMBR\\(\\*FIRST \\*REPLACE\\))?");
  private static final Pattern DELETE = Pattern.compile("(?:QSYS/)?DLTF FILE\\((QTEMP/\\w+)\\)");

  void run(String command) {
    Matcher references = REFERENCES.matcher(command);
    Matcher delete = DELETE.matcher(command);
    if (references.matches()) {
      String library = references.group(1);
      if (dictionary.programs().noneMatch(one -> one.library().systemName().equals(library))) {
        throw Db2Error.SERVICE_FAILED.with("CPF3033", "No program was found in " + library);
      }
      session.setVariable(references.group(2), ValueVarchar.get(library));
    } else if (!delete.matches()) {
      throw Db2Error.DEMO_LIMIT.with("this CL command");
    } else if (session.getVariable(delete.group(1)) == ValueNull.INSTANCE) {
      throw Db2Error.SERVICE_FAILED.with("CPF2105", delete.group(1) + " was not found");
    } else {
      session.setVariable(delete.group(1), ValueNull.INSTANCE);
    }
  }
}
