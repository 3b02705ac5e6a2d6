package io.db2imcp.cli;

import io.db2imcp.cli.command.Subcommands;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.Product;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.EmbeddedLiberty;
import io.db2imcp.launcher.Installation;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.launcher.LaunchPlan;
import io.db2imcp.launcher.Logging;
import io.db2imcp.launcher.PrivateServer;
import io.db2imcp.launcher.StdioBridge;
import io.db2imcp.launcher.Transport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The {@code db2i-mcp} command. */
@Command(
    name = Product.NAME,
    description = {
      "Serves Db2 for IBM i to AI agents over MCP, until it is stopped.",
      "Settings come from the environment, then from a .env file: see docs/settings.md. With no"
          + " system set, it serves the demo."
    },
    addMethodSubcommands = false)
public final class Main implements Callable<Integer> {

  private static final int BAD_SETTING = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-v", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Mixin ServeOptions options = new ServeOptions();

  @Option(names = "--list-toolsets", description = "List the toolsets of --tools, and end.")
  boolean listToolsets;

  private final Invocation invocation;

  private Main(Invocation invocation) {
    this.invocation = invocation;
  }

  public static void main(String[] arguments) {
    Installation installation = Installation.at(Path.of(System.getProperty("db2i.home")));
    Path folder = Path.of("").toAbsolutePath();
    Invocation process =
        new Invocation(installation, System.getenv(), folder, System.in, System.out, System.err);
    System.exit(commandLine(process).execute(arguments));
  }

  /** The command, ready to execute. Help and the audit commands write to its own two writers. */
  public static CommandLine commandLine(Invocation invocation) {
    CommandLine command = new CommandLine(new Main(invocation));
    Subcommands.addTo(command, invocation);
    command.getCommandSpec().addMethodSubcommands().version(Product.NAME + " " + Product.VERSION);
    command
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false)
        .setExpandAtFiles(false);
    command.setExecutionExceptionHandler(
        (e, failed, parsed) -> {
          if (!(e instanceof SettingException || e instanceof StartException)) {
            throw e;
          }
          invocation.err().println(Product.NAME + ": " + e.getMessage());
          return BAD_SETTING;
        });
    return command;
  }

  @Override
  public Integer call() throws Exception {
    Map<String, String> settings = invocation.settings();
    settings.putAll(options.settings());
    SettingSource source = SettingSource.of(settings);
    if (listToolsets) {
      ToolsetList.print(source, invocation.out(), invocation.err());
      return 0;
    }
    RunMode mode = Transport.read(source).mode();
    if (mode == RunMode.HTTP) {
      LaunchPlan plan = LaunchPlan.plan(mode, settings, invocation.installation());
      new EmbeddedLiberty(invocation).start(plan);
      plan.notices().forEach(invocation.err()::println);
      String url = plan.settings().http().localUrl();
      announce(url + Endpoints.MAIN, source);
      if (plan.settings().ui().console()) {
        invocation.err().println("Its console is at " + url + "/");
      }
    } else {
      PrivateServer server = new PrivateServer(mode, settings, invocation);
      announce(
          mode == RunMode.STDIO ? "stdio" : server.localUrl() + Endpoints.MAIN + " and stdio",
          source);
      new StdioBridge(server, invocation.out()).serve(invocation.in());
    }
    if (mode != RunMode.STDIO) {
      new CountDownLatch(1).await(); // A signal ends the JVM, whose shutdown hook stops the server.
    }
    return 0;
  }

  /** Picocli's HelpCommand has a -h, which would clash with the -h that every command inherits. */
  @Command(name = "help", description = "Shows this help, or a command's.")
  int showHelp(@Parameters(arity = "0..1", paramLabel = "COMMAND") @Nullable String name) {
    CommandLine fresh = commandLine(invocation).setOut(new PrintWriter(invocation.out(), true));
    return name == null ? fresh.execute("--help") : fresh.execute(name, "--help");
  }

  private void announce(String address, SettingSource source) {
    Logging.showOwnInfo(source, invocation.err());
    invocation.err().println(Product.NAME + " " + Product.VERSION + " is ready at " + address);
  }
}
