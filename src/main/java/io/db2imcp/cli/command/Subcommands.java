package io.db2imcp.cli.command;

import io.db2imcp.launcher.Invocation;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The tree of subcommands, in the order of the help. */
public final class Subcommands {
  @Command(name = "audit", description = "Check and search audit logs.")
  private static final class Audit {}

  @Command(name = "policy", description = "Work with the roles of DB2I_POLICY.")
  private static final class Policy {}

  @Command(name = "sign-in", description = "Manage sign-in with an IBM i password.")
  private static final class SignIn {}

  private Subcommands() {}

  public static void addTo(CommandLine root, Invocation invocation) {
    root.addSubcommand(new Doctor(invocation))
        .addSubcommand(new ValidateTools(invocation))
        .addSubcommand(new DraftCommand(invocation))
        .addSubcommand(
            new CommandLine(new Audit())
                .addSubcommand(new AuditVerify(invocation))
                .addSubcommand(new AuditWhoSaw()))
        .addSubcommand(
            new CommandLine(new Policy())
                .addSubcommand(new PolicyExplain(invocation))
                .addSubcommand(new PolicyCoverageCommand(invocation)))
        .addSubcommand(new CommandLine(new SignIn()).addSubcommand(new SignInUnlock(invocation)))
        .addSubcommand(new ArchiveClasses(invocation));
  }
}
