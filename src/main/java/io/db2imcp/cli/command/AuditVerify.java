package io.db2imcp.cli.command;

import io.db2imcp.audit.Verification;
import io.db2imcp.audit.Verifier;
import io.db2imcp.config.AuditKey;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.launcher.Invocation;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = {
      "Check that no record was changed, removed or reordered, and print each chain's head hash.",
      "Exits 0 if the logs are intact, 1 if not, and 2 if they cannot be read."
    })
final class AuditVerify extends AuditCommand {
  private static final int FAULTS_SHOWN = 10;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Logs, plain or .gz, in any order.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--head",
      paramLabel = "HASH",
      description = "A head hash that was kept elsewhere. The logs must hold its record.")
  List<String> heads = new ArrayList<>();

  @Option(
      names = "--key-file",
      paramLabel = "FILE",
      description = "A key, beside that of MCP_AUDIT_KEY or MCP_AUDIT_KEY_FILE.")
  List<Path> keyFiles = new ArrayList<>();

  @Option(names = "--allow-unkeyed", description = "Accept records from before a key was set.")
  boolean allowUnkeyed;

  @Option(
      names = "--allow-partial",
      description = "Accept a chain that starts anywhere, as an extract from a log collector does.")
  boolean allowPartial;

  private final Invocation invocation;

  AuditVerify(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  int run(CommandLine command) throws IOException {
    heads.replaceAll(head -> head.strip().toLowerCase(Locale.ROOT));
    if (!heads.stream().allMatch(head -> head.matches("[0-9a-f]{64}"))) {
      throw new ParameterException(command, "--head takes the 64 hex digits that verify printed.");
    }
    List<AuditKey> keys = new ArrayList<>();
    AuditKey.read(SettingSource.of(invocation.settings())).ifPresent(keys::add);
    keyFiles.forEach(file -> keys.add(AuditKey.fromFile("--key-file", file)));

    Verification verdict =
        Verifier.verify(
            distinct(files), new Verifier.Options(keys, heads, allowUnkeyed, allowPartial));
    print(verdict, command.getOut());
    return verdict.faults().isEmpty() ? 0 : 1;
  }

  private static void print(Verification verdict, PrintWriter out) {
    verdict.faults().stream().limit(FAULTS_SHOWN).forEach(fault -> out.println("FAIL " + fault));
    if (verdict.faults().size() > FAULTS_SHOWN) {
      out.println("FAIL and more");
    }
    for (String place : verdict.torn()) {
      out.println("note " + place + " is torn: a crash or a full disk cut it short");
    }
    if (verdict.faults().isEmpty()) {
      for (Verification.Chain chain : verdict.chains()) {
        if (chain.first() > 1) {
          out.printf("note chain %s began in a file that was not given%n", chain.id());
        }
        out.printf(
            "ok   chain %s, %s, records %d to %d, head %s%n",
            chain.id(),
            chain.keyed() ? "keyed" : "no key",
            chain.first(),
            chain.last(),
            chain.head());
      }
    }
  }
}
