package io.db2imcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.cli.Run;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.PrivateAccess;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.Settings;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each mode makes of the settings of a server in production. Nothing here is started. */
class RunModeTest {
  private final Map<String, String> given =
      new HashMap<>(
          Map.of(
              "DB2I_HOSTNAME",
              "erp.invalid",
              "DB2I_USERNAME",
              "READER",
              "DB2I_PASSWORD",
              "not-a-secret",
              "MCP_HTTP_HOST",
              "0.0.0.0",
              "MCP_AUTH_MODE",
              "token",
              "MCP_AUTH_TOKEN",
              "shared",
              "EXPORT_ENABLED",
              "true",
              "EXPORT_DIR",
              "unused",
              "OTEL_ENABLED",
              "true",
              "LOG_DIR",
              "unused"));

  private LaunchPlan plan(RunMode mode) {
    return LaunchPlan.plan(mode, given, Run.SOURCES);
  }

  @ParameterizedTest
  @EnumSource
  void onlyHttpAndBothAreOpenToCallers(RunMode mode) {
    boolean open = mode == RunMode.HTTP || mode == RunMode.BOTH;
    LaunchPlan plan = plan(mode);

    assertThat(plan.properties()).containsEntry("db2i.http.host", open ? "*" : "127.0.0.1");
    assertThat(plan.settings().http().port() == 9080).isEqualTo(open);
    assertThat(plan.settings().auth().equals(new AuthSettings.SharedToken("shared")))
        .isEqualTo(open);
    assertThat(plan.xml().contains("metrics.xml")).isEqualTo(open);
    assertThat(plan.settings().privateAccess().isEmpty()).isEqualTo(mode == RunMode.HTTP);
  }

  @ParameterizedTest
  @EnumSource
  void onlyACommandLeavesTheAuditLogAndTheExportsAlone(RunMode mode) {
    boolean serves = mode == RunMode.HTTP || mode == RunMode.STDIO || mode == RunMode.BOTH;
    LaunchPlan plan = plan(mode);

    assertThat(plan.settings().audit().enabled()).isEqualTo(serves);
    assertThat(plan.settings().export().isPresent()).isEqualTo(serves);
    assertThat(plan.settings().rateLimit().enabled()).isEqualTo(serves);
    assertThat(plan.xml().contains("telemetry.xml")).isEqualTo(serves);
    assertThat(plan.logFolder() != null).isEqualTo(serves);
  }

  @Test
  void aModeCountsOnlyWithTheLaunchersToken() {
    given.put(PrivateAccess.MODE, "command");

    assertThat(plan(RunMode.HTTP).settings().audit().enabled()).isTrue();
  }

  @Test
  void onlyStdioAloneGivesPathsForExports() {
    assertThat(plan(RunMode.STDIO).settings().export().orElseThrow().givesPaths()).isTrue();
    assertThat(plan(RunMode.BOTH).settings().export().orElseThrow().givesPaths()).isFalse();
  }

  @Test
  void theDoctorHasAPoolOfOne() {
    assertThat(plan(RunMode.DOCTOR).xml()).contains("maxPoolSize=\"1\"");
    assertThat(plan(RunMode.COMMAND).xml()).contains("maxPoolSize=\"20\"");
  }

  @Test
  void validationIgnoresTheSelectionOfTools() {
    given.put("MCP_TOOLS_ENABLED", "of_another_file");
    given.put("MCP_VOCABULARY", "db2i");
    Settings settings = plan(RunMode.VALIDATE).settings();

    assertThat(settings.tools().enabled()).isEmpty();
    assertThat(settings.endpoints()).isEqualTo(Endpoints.BOTH);
  }
}
