package io.db2imcp.admin;

import io.db2imcp.admin.Check.Status;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.host.DoctorProbes;
import io.db2imcp.catalog.host.HostFacts;
import io.db2imcp.catalog.host.ToolsetProbes;
import io.db2imcp.config.ConnectionDetails;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.HostPorts;
import io.db2imcp.systems.connection.SystemState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The doctor's checks of one system. They run one after another, and so on one connection. */
final class SystemCheckup {
  private static final HostFacts.Release OLDEST = new HostFacts.Release(7, 3);
  private static final int NO_CONVERSION = 65_535;

  private final Catalog catalog;
  private final Db2System system;
  private final HostFacts facts;

  SystemCheckup(Session session) {
    catalog = session.unfilteredCatalog();
    system = session.system();
    facts = new HostFacts(catalog);
  }

  Check connection() {
    String name = named("connection");
    ConnectionDetails details = system.settings().connection();
    if (details != null && !details.sharedProfile()) {
      List<String> faults = new HostPorts(details).faults();
      return faults.isEmpty()
          ? Check.warn(
              name,
              "Every port answers. To check more, set DB2I_USERNAME and DB2I_PASSWORD for this command.")
          : Check.fail(name, String.join(" ", faults), null);
    }
    try {
      facts.ping();
      return Check.ok(name, "Reached, and signed on.");
    } catch (Failure failure) {
      String advice =
          system.state() == SystemState.SIGN_ON_REFUSED
              ? "Reached, but the sign-on was refused. Correct the user or password, or enable the"
                  + " profile, before you try again: a few wrong passwords disable it."
              : "No connection. " + whyNoConnection();
      return Check.of(name, Status.FAIL, advice, failure);
    }
  }

  private String whyNoConnection() {
    ConnectionDetails details = system.settings().connection();
    if (details == null) {
      return "Check the host name, that ports 449, 8471 and 8476 are open (with TLS: 449, 9471, 9476"
          + " and 9480), that the host servers are started, their certificate and their exit programs.";
    }
    List<String> faults = new HostPorts(details).faults();
    return faults.isEmpty()
        ? "Every port answers. Check the certificate and the exit programs of the host servers."
        : String.join(" ", faults);
  }

  List<Check> onceConnected(Settings settings) {
    boolean parseCheck = settings.query().parseCheck();
    List<Check> checks = new ArrayList<>();
    checks.add(fact("release", "DSPPTF", facts::release, SystemCheckup::release));
    checks.add(fact("job CCSID", "DSPUSRPRF", facts::ccsid, SystemCheckup::ccsid));
    checks.add(fact("authority", "DSPUSRPRF", facts::specialAuthorities, SystemCheckup::authority));
    checks.add(libraries());
    List<DoctorProbes.Step> steps = new ArrayList<>(new DoctorProbes(catalog).steps());
    steps.addAll(new ToolsetProbes(catalog, settings.tools(), system.settings()).steps());
    for (DoctorProbes.Step step : steps) {
      if (system.state() != SystemState.UP) {
        checks.add(
            Check.fail(
                named("connection"), "It was lost. Check the network, and try again.", null));
        break;
      }
      if (parseCheck || !step.name().equals(DoctorProbes.PARSE_CHECK)) {
        checks.add(probe(step));
      }
    }
    return checks;
  }

  /** The server does not need these facts, so to go without one is only a warning. */
  private <T> Check fact(
      String subject,
      String command,
      Supplier<Optional<T>> read,
      BiFunction<String, T, Check> judge) {
    String name = named(subject);
    String unknown = "The system does not say. Look it up with " + command + ".";
    try {
      return read.get().map(fact -> judge.apply(name, fact)).orElse(Check.warn(name, unknown));
    } catch (Failure failure) {
      return Check.of(name, Status.WARN, unknown, failure);
    }
  }

  private static Check release(String name, HostFacts.Release release) {
    return release.isBefore(OLDEST)
        ? Check.fail(name, "IBM i " + release + ". The server needs " + OLDEST + " or later.", null)
        : Check.ok(name, "IBM i " + release + ".");
  }

  private static Check ccsid(String name, HostFacts.Ccsid ccsid) {
    return ccsid.job() == NO_CONVERSION
        ? Check.warn(
            name,
            "65535, which converts no text. Give the profile the CCSID of your data: CHGUSRPRF CCSID(%d)."
                .formatted(ccsid.fallback()))
        : Check.ok(name, ccsid.job() + ".");
  }

  private static Check authority(String name, List<String> special) {
    return special.isEmpty()
        ? Check.ok(name, "No special authority.")
        : Check.warn(
            name,
            "The profile or a group of it has "
                + String.join(", ", special)
                + ". The server needs none: use a profile that can only read what callers may see.");
  }

  private Check libraries() {
    String name = named("libraries");
    SystemSettings settings = system.settings();
    try {
      List<String> empty =
          Stream.concat(
                  Stream.ofNullable(settings.defaultLibrary()),
                  settings.allowedLibraries().listed().stream())
              .distinct()
              .filter(library -> catalog.libraryWithTables(library).isEmpty())
              .toList();
      return empty.isEmpty()
          ? Check.ok(name, "Each one that the settings name holds tables.")
          : new Check(
              name,
              Status.WARN,
              "One that DB2I_SCHEMA or QUERY_ALLOWED_SCHEMAS names is missing or holds no table. Check its spelling.",
              String.join(", ", empty));
    } catch (Failure failure) {
      return Check.of(name, Status.FAIL, "Let the profile read QSYS2.SYSTABLES.", failure);
    }
  }

  private Check probe(DoctorProbes.Step step) {
    String name = named(step.name());
    try {
      step.reads().run();
      return Check.ok(name, "The statements run.");
    } catch (Failure failure) {
      return Check.of(name, step.needed() ? Status.FAIL : Status.WARN, step.advice(), failure);
    }
  }

  private String named(String subject) {
    return system.name() + ": " + subject;
  }
}
