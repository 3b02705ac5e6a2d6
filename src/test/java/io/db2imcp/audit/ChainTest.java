package io.db2imcp.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.failure.Failure;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What happens to a log in honest use never breaks its chain. */
class ChainTest {
  private final Path folder = Scratch.folder();
  private final Path file = folder.resolve("audit.jsonl");

  private Verification.Chain oneIntactChain() throws IOException {
    Verification verdict = Logs.verify(Logs.in(folder));
    assertThat(verdict.faults()).isEmpty();
    assertThat(verdict.chains()).hasSize(1);
    assertThat(verdict.chains().get(0).first()).isEqualTo(1);
    return verdict.chains().get(0);
  }

  private long calls() throws IOException {
    return Stream.of(Logs.in(folder))
        .flatMap(log -> Scratch.read(log).lines())
        .filter(line -> line.contains("\"tool\""))
        .count();
  }

  @Test
  void aRecordHasTheDocumentedFieldsAndHash() {
    AuditLog log = Logs.open(file);
    Logs.call(log, "Zoë", new ColumnRead("SALES.CUSTOMERS.TAX_ID", true));
    log.close();

    ObjectNode record = (ObjectNode) Scratch.jsonLines(file).get(0);
    String line = Scratch.read(file).lines().findFirst().orElseThrow();
    assertThat(record.get("hash").asString())
        .isEqualTo(DigestUtils.sha256Hex(line.substring(0, line.lastIndexOf(",\"hash\""))));
    assertThat(
            record.<JsonNode>without(
                List.of("time", "serverVersion", "sql", "session", "chain", "prev", "hash")))
        .isEqualTo(
            McpClient.json(
                """
                {v: 1, tool: 'execute_query', identity: 'Zoë', subject: 'u-17', roles: ['sales_rep'], system: 'demo',
                 columns: [{name: 'SALES.CUSTOMERS.TAX_ID', masked: true}], outcome: 'success', paramCount: 0,
                 rowCount: 7, durationMs: 0, seq: 1}"""));
  }

  @Test
  void sixteenThreadsWriteOneChainThroughRotations() throws Exception {
    AuditLog log = Logs.open(file, "MCP_AUDIT_MAX_BYTES", "100000");
    ExecutorService threads = Executors.newFixedThreadPool(16);
    IntStream.range(0, 2000)
        .mapToObj(i -> CompletableFuture.runAsync(() -> Logs.call(log, "ann"), threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();
    log.close();

    assertThat(Logs.in(folder))
        .hasSizeGreaterThan(5)
        .allMatch(each -> each.toFile().length() < 101_000);
    assertThat(calls()).isEqualTo(2000);
    oneIntactChain();
    assertThat(Logs.verify(file).faults()).as("the newest file alone").isEmpty();
  }

  @Test
  void itGoesOnAfterARestartWithOrWithoutItsHeadFile() throws IOException {
    Logs.run(file, 2);
    Logs.run(file, 2);
    Files.delete(folder.resolve(".audit.jsonl.head"));
    Logs.run(file, 2);

    assertThat(oneIntactChain().last()).isEqualTo(9);
  }

  @Test
  void itFollowsEveryWayOfLogrotate() throws IOException {
    AuditLog log = Logs.open(file);
    Logs.call(log, "ann");
    Files.move(file, folder.resolve("moved"));
    Logs.call(log, "ann");
    Files.move(file, folder.resolve("moved-and-created"));
    Files.createFile(file);
    Logs.call(log, "ann");
    Files.copy(file, folder.resolve("copied-and-truncated"));
    Files.write(file, new byte[0]);
    Logs.call(log, "ann");
    log.close();
    Files.move(file, folder.resolve("moved-while-down"));
    Logs.run(file, 1);

    assertThat(Logs.in(folder))
        .hasSize(5)
        .allMatch(each -> Scratch.read(each).contains("\"tool\""));
    oneIntactChain();
  }

  @Test
  void aTornLineIsReportedAndTheChainGoesOn() throws IOException {
    Logs.run(file, 2);
    String text = Scratch.read(file);
    Files.writeString(file, text.substring(0, text.length() - 40));
    assertThat(Logs.verify(file).torn()).containsExactly(file + ":3");
    assertThat(oneIntactChain().last()).isEqualTo(2);

    Logs.run(file, 1);

    assertThat(Logs.verify(file).torn()).containsExactly(file + ":3");
    assertThat(oneIntactChain().last()).isEqualTo(4);
  }

  @Test
  void aRecordThatLacksOnlyItsNewlineCounts() throws IOException {
    Files.writeString(file, Scratch.read(Logs.run(file, 1)).strip());
    Logs.run(file, 1);

    assertThat(Logs.verify(file).torn()).isEmpty();
    assertThat(oneIntactChain().last()).isEqualTo(4);
  }

  @Test
  void aSecondInstanceTakesAFileAndAChainOfItsOwn() throws IOException {
    AuditLog first = Logs.open(file);
    Logs.run(file, 1);
    Logs.call(first, "ann");
    first.close();

    assertThat(Logs.in(folder)).containsExactlyInAnyOrder(file, folder.resolve("audit-2.jsonl"));
    assertThat(Logs.verify(Logs.in(folder)).faults()).isEmpty();
    assertThat(Logs.verify(Logs.in(folder)).chains()).hasSize(2);
  }

  @Test
  void callsFailWhileTheLogCannotBeWrittenAndThenGoOn() throws IOException {
    AuditLog log = Logs.open(file);
    Logs.call(log, "ann");
    Files.move(file, folder.resolve("old"));
    Files.createDirectory(file);

    assertThatThrownBy(() -> Logs.call(log, "ann"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("withheld");
    Files.delete(file);
    Thread.currentThread().interrupt();
    Logs.call(log, "ann");
    assertThat(Thread.interrupted()).isTrue();
    log.close();

    assertThat(calls()).isEqualTo(2);
    oneIntactChain();
  }

  @Test
  void aFloodIsCountedNotWrittenAndHidesNoOtherAddress() {
    AuditLog log = Logs.open(file);
    Consumer<String> refuse =
        ip -> log.record(RefusedRequest.of(401, "No token.", "/mcp", ip, null, "curl"));
    IntStream.range(0, 1000).forEach(i -> refuse.accept("192.0.2.1"));
    refuse.accept("192.0.2.2");
    IntStream.range(0, 200)
        .forEach(i -> log.record(DownloadEvent.notFound("abc", "198.51.100." + i, null)));
    log.close();

    List<JsonNode> records = Scratch.jsonLines(file);
    assertThat(records).hasSize(AnonymousRecordLimit.IN_ALL + 2);
    assertThat(records.get(AnonymousRecordLimit.PER_ADDRESS).get("ip").asString())
        .isEqualTo("192.0.2.2");
    assertThat(records.get(AnonymousRecordLimit.IN_ALL).get("count").asInt())
        .isEqualTo(1201 - AnonymousRecordLimit.IN_ALL);
  }

  @Test
  void aKeyIsNeverShown() {
    Settings settings =
        Settings.read(SettingSource.of(Map.of("MCP_AUTH_MODE", "none", "MCP_AUDIT_KEY", Logs.KEY)));

    assertThat(settings + Scratch.read(Logs.run(file, 1, "MCP_AUDIT_KEY", Logs.KEY)))
        .contains("keyId")
        .doesNotContain(Logs.KEY);
    assertThatThrownBy(() -> Logs.open(file, "MCP_AUDIT_KEY", "hunter2"))
        .hasMessageContaining("32")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aHiddenToolCalledByNameIsRecordedAsAnUnknownOneIs() {
    try (App app = App.start(Map.of("MCP_TOOLS_DISABLED", "execute_query"))) {
      for (String name : List.of("execute_query", "x".repeat(5000))) {
        app.client().request("tools/call", Map.of("name", name));

        assertThat(name).startsWith(StringUtils.left(app.lastAudit().get("tool").asString(), 100));
        assertThat(app.lastAudit().get("errorKind").asString()).isEqualTo("not_found");
        assertThat(app.lastAudit().toString()).hasSizeLessThan(1000);
      }
      app.client().request("prompts/get", "{name: 'secret'}");
      assertThat(app.lastAudit().get("tool").asString()).isEqualTo("prompt:secret");
      app.client().request("resources/read", "{uri: 'other://x'}");
      assertThat(app.lastAudit().get("tool").asString()).isEqualTo("resource:other://x");
    }
  }
}
