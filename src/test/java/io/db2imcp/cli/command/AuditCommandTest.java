package io.db2imcp.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.audit.Logs;
import io.db2imcp.audit.Verifier;
import io.db2imcp.cli.Run;
import io.db2imcp.config.AuditKey;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AuditCommandTest {
  /** Written by the first release. Every later one must still read it. */
  private static final Path VERSION_1 =
      Path.of("src/test/resources/io/db2imcp/audit/version-1.jsonl");

  private record Ran(int exit, String out, String err) {
    String firstLine() {
      return out.lines().findFirst().orElse("");
    }
  }

  private final Path folder = Scratch.folder();
  private final Path file = folder.resolve("audit.jsonl");
  private final Path key = Scratch.file("key", "\uFEFF" + Logs.KEY + "\r\n");

  private static Ran audit(Object... arguments) {
    Run run =
        Run.of(
            Map.of(),
            Stream.concat(Stream.of("audit"), Stream.of(arguments).map(Object::toString))
                .toArray(String[]::new));
    return new Ran(run.exitCode(), run.out(), run.err());
  }

  private void edit(Consumer<List<String>> change) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    change.accept(lines);
    Files.write(file, lines);
  }

  private static String resealed(String line) {
    String hashed = line.substring(0, line.lastIndexOf(",\"hash\""));
    return hashed + ",\"hash\":\"" + DigestUtils.sha256Hex(hashed) + "\"}";
  }

  private static Object[] tampering(String found, Consumer<List<String>> change) {
    return new Object[] {found, change};
  }

  static Stream<Object[]> tamperings() {
    return Stream.of(
        tampering(
            "record 3 of .*:3\\) was changed",
            lines -> lines.set(2, lines.get(2).replace("Zoë", "Ben"))),
        tampering(
            "record 3 of .* was changed: .*",
            lines -> lines.set(2, resealed(lines.get(2).replace("Zoë", "Ben")))),
        tampering(
            "record 7 of .* was changed",
            lines -> lines.set(6, lines.get(6).replace("stopped", "paused"))),
        tampering(".*:7 is not a sealed record.*", lines -> lines.set(6, "{}")),
        tampering(".*:3 is not a sealed record.*", lines -> lines.add(2, "{\"tool\":\"forged\"}")),
        tampering("record 3 was removed before record 4 .*", lines -> lines.remove(2)),
        tampering("record 3 was removed .*", lines -> lines.set(2, "{\"v\":1,\"ti <torn>")),
        tampering("records 2 to 4 were removed .*", lines -> lines.subList(1, 4).clear()),
        tampering("at least one record was removed before record 2 .*", lines -> lines.remove(0)),
        tampering("record 3 of .*:4\\) was reordered.*", lines -> Collections.swap(lines, 2, 3)),
        tampering("record 3 of .* occurs twice", lines -> lines.add(2, lines.get(2))),
        tampering(
            "record 2 was removed .*",
            lines -> {
              lines.set(4, lines.get(4).replace("Zoë", "Ben"));
              lines.remove(1);
            }),
        tampering("the files hold no record", List::clear));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("tamperings")
  void verifyNamesTheFirstRecordThatWasTamperedWith(String found, Consumer<List<String>> change)
      throws IOException {
    Logs.run(file, 6);
    edit(change);

    Ran ran = audit("verify", file);

    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.firstLine()).matches("FAIL " + found);
  }

  @Test
  void noByteOfAKeyedLogCanChangeUnnoticed() throws IOException {
    byte[] bytes = Files.readAllBytes(Logs.run(file, 1, "MCP_AUDIT_KEY", Logs.KEY));
    Verifier.Options keyed =
        new Verifier.Options(List.of(AuditKey.fromFile("key", key)), List.of(), false, false);
    for (int i = 0; i < bytes.length - 1; i++) {
      bytes[i] ^= 1;
      assertThat(Verifier.verify(List.of(Files.write(file, bytes)), keyed).faults())
          .as("byte %d", i)
          .isNotEmpty();
      bytes[i] ^= 1;
    }
    assertThat(Verifier.verify(List.of(Files.write(file, bytes)), keyed).faults()).isEmpty();
  }

  @Test
  void filesComeInAnyOrderAndAsUsersSaveThemButNoneMayBeMissing() throws IOException {
    Logs.run(file, 3, "MCP_AUDIT_MAX_BYTES", "1");
    Path[] logs = Logs.in(folder);
    Files.writeString(logs[1], "\uFEFF" + Scratch.read(logs[1]).replace("\n", "\r\n\r\n"));
    Path zipped = folder.resolve("2.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      Files.copy(logs[2], out);
    }

    assertThat(audit("verify", logs[3], zipped, file, logs[1], file).out())
        .matches("ok +chain \\w+, no key, records 1 to 7, head \\w{64}\n");
    assertThat(audit("verify", logs[3], file, logs[1]).firstLine())
        .contains("records 2 to 3 were removed");
    assertThat(audit("verify", file).out())
        .contains("began in a file that was not given", "records 6 to 7");
  }

  @Test
  void aCutEndShowsAgainstTheHeadFileOrAKeptHeadOrOnceTheServerHasGoneOn() throws IOException {
    String head =
        StringUtils.substringAfter(audit("verify", Logs.run(file, 3)).out(), "head ").strip();
    assertThat(audit("verify", "--head", head, Logs.run(file, 1)).exit()).isZero();
    edit(lines -> lines.subList(3, 6).clear());

    assertThat(audit("verify", file).firstLine())
        .startsWith("FAIL record 6 of chain")
        .contains(".audit.jsonl.head", "cut short");
    assertThat(audit("verify", Files.copy(file, folder.resolve("without-head.jsonl"))).exit())
        .isZero();
    assertThat(audit("verify", "--head", head, file).firstLine())
        .startsWith("FAIL no record has the hash " + head);
    assertThat(audit("verify", Logs.run(file, 1)).firstLine())
        .contains("records 4 to 6 were removed");
  }

  @Test
  void withAKeyNeitherAnotherKeyNorNoKeyPasses() {
    Logs.run(file, 1);
    Logs.run(file, 1, "MCP_AUDIT_KEY_FILE", key.toString());
    Path other = Scratch.file("other", "x".repeat(32));

    assertThat(audit("verify", file).firstLine()).contains("FAIL", "cannot be checked without key");
    assertThat(audit("verify", "--key-file", key, file).firstLine())
        .contains("FAIL", ":1) has no key");
    assertThat(audit("verify", "--key-file", other, "--allow-unkeyed", file).exit()).isEqualTo(1);
    assertThat(
            audit("verify", "--key-file", other, "--key-file", key, "--allow-unkeyed", file)
                .out()
                .lines())
        .hasSize(2)
        .allMatch(line -> line.startsWith("ok"));
  }

  @Test
  void anExtractPassesOnlyWhenCalledOne() throws IOException {
    Logs.run(file, 3);
    edit(lines -> lines.remove(0));

    assertThat(audit("verify", "--allow-partial", file).exit()).isZero();
  }

  @Test
  void badInputExitsWithTwoAndItsCause() {
    assertThat(
            List.of(
                audit("verify", file),
                audit("who-saw", "A.B.C", file),
                audit("verify", Scratch.file("audit.jsonl.gz", "plain"))))
        .allMatch(
            ran ->
                ran.exit() == 2
                    && ran.err().contains("cannot read")
                    && ran.err().contains("audit.jsonl"));
    assertThat(audit("who-saw", "TAX_ID", VERSION_1).err())
        .contains("LIB.TABLE.COLUMN, not \"TAX_ID\"");
    assertThat(audit("verify", "--head", "abc", VERSION_1).exit()).isEqualTo(2);
  }

  @Test
  void theFirstFormatStillVerifies() {
    Ran ran = audit("verify", "--key-file", key, "--allow-unkeyed", VERSION_1);

    assertThat(ran.exit()).isZero();
    assertThat(ran.out()).contains("is torn", "no key, records 1 to", "keyed, records 1 to");
  }

  @Test
  void whoSawListsAnsweredCallsAndDownloadsSafely() {
    Function<Ran, List<String>> withoutTimes =
        ran -> ran.out().lines().map(line -> line.replaceFirst("^[-\\dT:.]+Z", "T")).toList();

    assertThat(
            withoutTimes.apply(
                audit("who-saw", "sales.customers.tax_id", "--format", "csv", VERSION_1)))
        .containsExactly(
            "TIME,IDENTITY,ROWS,MASKED,SYSTEM,VIA,SUBJECT",
            "T,Zoë,7,yes,demo,execute_query,u-17",
            "T,'=1+1?[2J,7,no,demo,execute_query,u-17",
            "T,ann,250,no,demo,export_download to 192.0.2.7,u-18");
    assertThat(withoutTimes.apply(audit("who-saw", "SALES.ORDERS.*", VERSION_1)))
        .hasSize(2)
        .last()
        .asString()
        .matches("T +ben +7 +no +demo +execute_query +u-17");
    assertThat(audit("who-saw", "SALES.CUSMAS.CUTXID", VERSION_1).err())
        .contains("No answered call", "system names");
  }

  @Test
  void whoSawKeepsToAUserAndATime() {
    Function<String, Long> lines =
        options ->
            audit(
                    Stream.concat(
                            Stream.of("who-saw", "SALES.CUSTOMERS.TAX_ID", VERSION_1),
                            Stream.of(options.split(" ")))
                        .toArray())
                .out()
                .lines()
                .skip(1)
                .count();
    Instant last =
        Instant.parse(
            audit("who-saw", "SALES.CUSTOMERS.TAX_ID", "--user", "ann", VERSION_1)
                .out()
                .lines()
                .toList()
                .get(1)
                .substring(0, 24));

    assertThat(lines.apply("--user ZOË")).isEqualTo(1);
    assertThat(lines.apply("--user u-17")).isEqualTo(2);
    assertThat(lines.apply("--since 2020-01-01")).isEqualTo(3);
    assertThat(lines.apply("--user ann --since " + last.atOffset(ZoneOffset.ofHours(2))))
        .isEqualTo(1);
    assertThat(lines.apply("--since " + last.plusMillis(1).atOffset(ZoneOffset.ofHours(-5))))
        .isZero();
    assertThat(audit("who-saw", "A.B.C", "--since", "1.3.2026", VERSION_1).err())
        .contains("--since takes a day or a time");
  }

  @Test
  void whoSawNamesTheCallsThatWereNotFollowed() {
    Logs.runUnfollowed(file, "ben");

    assertThat(audit("who-saw", "A.B.C", file).err())
        .containsPattern("Not followed: execute_query at \\S+ by ben \\(.*audit.jsonl:1\\)");
    assertThat(audit("who-saw", "A.B.C", "--user", "ann", file).err())
        .doesNotContain("Not followed");
  }

  @Test
  void whoSawSaysWhenItsListMayBeIncomplete() throws IOException {
    Ran ran = audit("who-saw", "A.B.C", Files.writeString(file, "not a record\n"));

    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.err()).contains("left out: 1");
  }
}
