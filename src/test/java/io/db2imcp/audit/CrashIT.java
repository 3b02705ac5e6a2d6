package io.db2imcp.audit;

import static io.db2imcp.testing.Patience.awaitProcess;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Command;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

@SideBySide
class CrashIT {
  private static final int CLIENTS = 16;

  @Test
  void afterKillUnderLoadEveryAnsweredCallIsInALogThatVerifies() throws IOException {
    Path folder = Scratch.folder();
    Path file = folder.resolve("audit.jsonl");
    Server server =
        Server.start(
            Map.of(
                "MCP_AUDIT_LOG",
                file.toString(),
                "MCP_AUDIT_KEY",
                Logs.KEY,
                "MCP_AUDIT_MAX_BYTES",
                "50000",
                "MCP_TOOL_INTENT",
                "true",
                "RATE_LIMIT_ENABLED",
                "false"));
    Set<String> answered = ConcurrentHashMap.newKeySet();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    List<CompletableFuture<Void>> clients =
        Stream.generate(
                () -> CompletableFuture.runAsync(() -> callUntilRefused(server, answered), threads))
            .limit(CLIENTS)
            .toList();
    try {
      awaitProcess().until(() -> answered.size() >= 500);
      // This JVM is a second instance now, and must keep off the server's file.
      Logs.run(file, 1, "MCP_AUDIT_KEY", Logs.KEY);
    } finally {
      server.command().process().destroyForcibly();
      server.command().exitCode();
      threads.shutdown();
    }
    clients.forEach(CompletableFuture::join);
    Logs.run(file, 1, "MCP_AUDIT_KEY", Logs.KEY);

    Path[] logs = Logs.in(folder);
    assertThat(
            Stream.of(logs)
                .flatMap(log -> Scratch.read(log).lines())
                .map(line -> StringUtils.substringBetween(line, "\"intent\":\"", "\"")))
        .containsAll(answered);
    Command verify =
        Command.run(
            Map.of("MCP_AUDIT_KEY", Logs.KEY),
            Stream.concat(Stream.of("audit", "verify"), Stream.of(logs).map(Path::toString))
                .toArray(String[]::new));
    assertThat(verify.exitCode()).as(verify.out() + verify.err()).isZero();
    assertThat(verify.out().lines().filter(line -> line.contains("keyed, records 1 to")))
        .hasSize(2);
  }

  private static void callUntilRefused(Server server, Set<String> answered) {
    try {
      while (true) {
        String id = UUID.randomUUID().toString();
        server.client().call("execute_query", Map.of("sql", "VALUES 1", "context", id));
        answered.add(id);
      }
    } catch (CompletionException e) {
      assertThat(e).hasCauseInstanceOf(IOException.class);
    }
  }
}
