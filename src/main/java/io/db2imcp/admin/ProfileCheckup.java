package io.db2imcp.admin;

import io.db2imcp.admin.Check.Status;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.host.DoctorProbes;
import io.db2imcp.catalog.host.HostFacts;
import io.db2imcp.config.ConnectionDetails;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.HostPorts;
import io.db2imcp.systems.connection.ProfileRefused;
import java.util.ArrayList;
import java.util.List;

/**
 * The doctor's checks of one profile that {@code run_as} may name.
 *
 * @param catalog reads under that profile, by a profile token
 */
record ProfileCheckup(Db2System system, Catalog catalog) {
  List<Check> checks() {
    String name = system.name() + ": run_as";
    try {
      new HostFacts(catalog).ping();
    } catch (ProfileRefused refused) {
      return List.of(
          Check.of(
              name,
              Status.FAIL,
              "The profile was refused. It must be enabled and lack *ALLOBJ, and the shared profile needs *USE authority to it.",
              refused));
    } catch (Failure failure) {
      return List.of(Check.of(name, Status.FAIL, "No profile token. " + ports(), failure));
    }
    List<Check> checks = new ArrayList<>();
    checks.add(Check.ok(name, "A profile token was made, and statements run under the profile."));
    for (DoctorProbes.Step step : new DoctorProbes(catalog).steps()) {
      if (step.needed() && !step.name().equals(DoctorProbes.PARSE_CHECK)) {
        try {
          step.reads().run();
        } catch (Failure failure) {
          checks.add(Check.of(name + ", " + step.name(), Status.FAIL, step.advice(), failure));
        }
      }
    }
    return checks;
  }

  private String ports() {
    ConnectionDetails details = system.settings().connection();
    List<String> faults = details == null ? List.of() : new HostPorts(details).tokenFaults();
    return faults.isEmpty()
        ? "Check that port 8475 (with TLS: 9475) is open, that the remote command server is started, and its exit programs."
        : String.join(" ", faults);
  }
}
