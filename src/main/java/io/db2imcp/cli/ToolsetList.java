package io.db2imcp.cli;

import io.db2imcp.business.Toolset;
import io.db2imcp.config.DefinitionSettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.IbmFiles;
import java.io.PrintStream;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code --list-toolsets} prints. */
final class ToolsetList {
  private ToolsetList() {}

  static void print(SettingSource source, PrintStream out, PrintStream err) {
    if (source.text(DefinitionSettings.IBM_PATHS).isEmpty()) {
      throw new SettingException(
          "--list-toolsets", "needs --tools or " + DefinitionSettings.IBM_PATHS + ".");
    }
    IbmFiles files = IbmFiles.read(source);
    files.warnings().forEach(err::println);
    for (Toolset set : files.toolsets()) {
      out.println(set.name());
      Stream.of(set.title(), set.description(), "Tools: " + String.join(", ", set.tools()))
          .filter(Objects::nonNull)
          .forEach(text -> out.print(text.indent(2)));
    }
    out.println("Toolsets: " + files.toolsets().size());
  }
}
