package io.db2imcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Command;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.SideBySide;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SideBySide
class DraftIT {
  @Test
  void writesTheDraftAloneToStandardOutputAndItLoads() {
    Command run = Command.run(Map.of(), "draft", "LEGACY", "--tables", "INV*");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.err()).contains("Sampling LEGACY.INVHDR (1 of 1)");
    assertThat(run.out()).startsWith("# A draft for LEGACY").contains("table: SALES.CUSTOMERS");
    Path saved = Scratch.file("legacy.yaml", run.out());
    assertThat(Run.of(Map.of(), "validate-tools", "" + saved).exitCode()).isZero();
  }

  @Test
  void replacesNoFile() {
    Path mine = Scratch.file("mine.yaml", "my work");

    Run run = Run.of(Map.of(), "draft", "LEGACY", "-o", "" + mine);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("never replaces a file");
    assertThat(mine).hasContent("my work");
  }
}
