package io.db2imcp.cli;

import io.db2imcp.config.Endpoints;
import io.db2imcp.config.Product;
import io.db2imcp.config.SettingException;
import io.db2imcp.config.SettingSource;
import io.db2imcp.config.UiSettings;
import java.io.PrintStream;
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
    subcommands = {
      Doctor.class,
      ValidateTools.class,
      DraftCommand.class,
      AuditCommand.class,
      PolicyCommand.class
    })
public final class Main implements Callable<Integer> {
  /** Standard output and error as they were before Liberty took them over. */
  static final PrintStream OUTPUT = System.out;

  static final PrintStream CONSOLE = System.err;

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

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  public static CommandLine commandLine() {
    CommandLine command = new CommandLine(new Main());
    command.getCommandSpec().version(Product.NAME + " " + Product.VERSION);
    command
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false)
        .setExpandAtFiles(false);
    command.setExecutionExceptionHandler(
        (e, failed, parsed) -> {
          if (!(e instanceof SettingException || e instanceof StartException)) {
            throw e;
          }
          CONSOLE.println(Product.NAME + ": " + e.getMessage());
          return BAD_SETTING;
        });
    return command;
  }

  @Override
  public Integer call() throws Exception {
    Map<String, String> settings = Environment.with(options.settings());
    if (listToolsets) {
      ToolsetList.print(SettingSource.of(settings));
      return 0;
    }
    Transport transport = Transport.read(SettingSource.of(settings));
    settings.put(Transport.SETTING, transport.name());
    if (transport == Transport.HTTP) {
      Installation installation = Installation.current();
      Launch launch = Launch.plan(settings, installation);
      new EmbeddedLiberty(installation).start(launch);
      Logging.showOwnInfo(SettingSource.of(settings));
      announce(launch, launch.http().localUrl() + Endpoints.MAIN);
      if (UiSettings.read(SettingSource.of(settings)).console()) {
        CONSOLE.println("Its console is at " + launch.http().localUrl() + "/");
      }
    } else {
      PrivateServer server = PrivateServer.forStdio(settings, transport);
      Logging.showOwnInfo(SettingSource.of(settings));
      announce(
          server.launch(),
          transport == Transport.STDIO
              ? "stdio"
              : server.launch().http().localUrl() + Endpoints.MAIN + " and stdio");
      new StdioBridge(server, OUTPUT).serve(System.in);
    }
    if (transport != Transport.STDIO) {
      new CountDownLatch(1).await(); // A signal ends the JVM, whose shutdown hook stops the server.
    }
    return 0;
  }

  /** Picocli's own has a -h that cannot stand beside the one that every command inherits. */
  @Command(name = "help", description = "Shows this help, or a command's.")
  int showHelp(@Parameters(arity = "0..1", paramLabel = "COMMAND") @Nullable String name) {
    return name == null ? commandLine().execute("--help") : commandLine().execute(name, "--help");
  }

  private static void announce(Launch launch, String address) {
    launch.notices().forEach(CONSOLE::println);
    CONSOLE.println(Product.NAME + " " + Product.VERSION + " is ready at " + address);
  }
}
