package io.db2imcp.query;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Grant;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.PolicyFault;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.session.Session;
import io.db2imcp.session.Sessions;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.Systems;
import io.db2imcp.systems.connection.SystemState;
import io.db2imcp.systems.execution.Cancellation;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Compares the masks and the policy with each system in the background, logs what is not in force,
 * and keeps the count for the health checks. It asks only a system that a caller has already
 * reached, so it never is the first to sign on. Thread-safe.
 */
@Singleton
public class PolicyMonitor {
  private static final Logger LOG = Logger.getLogger(PolicyMonitor.class.getName());
  private static final Duration LOOK_EVERY = Duration.ofMinutes(1);
  private static final Duration REVIEW_EVERY = Duration.ofHours(1);
  private static final Caller SERVER = new Caller("db2i-mcp", "policy review");

  /** The faults are each given by their place in the files and their reason. */
  private record Review(Definitions definitions, Instant at, List<String> faults) {}

  private final Systems systems;
  private final Sessions sessions;
  private final Definitions.Current definitions;
  private final Queries queries;
  private final Map<String, Review> reviews = new ConcurrentHashMap<>();

  @Inject
  PolicyMonitor(
      Systems systems,
      Sessions sessions,
      Definitions.Current definitions,
      Queries queries,
      Scheduler scheduler) {
    this.systems = systems;
    this.sessions = sessions;
    this.definitions = definitions;
    this.queries = queries;
    scheduler.every(LOOK_EVERY, this::reviewWhatIsDue);
  }

  /** How many masks, row rules and denials were not in force at the last review. */
  public int notInForce(Db2System system) {
    Review last = reviews.get(system.name());
    return last == null ? 0 : last.faults().size();
  }

  public synchronized void reviewWhatIsDue() {
    Definitions current = definitions.get();
    for (Db2System system : systems.all()) {
      Review last = reviews.get(system.name());
      boolean due =
          last == null
              || !last.definitions().equals(current)
              || last.at().plus(REVIEW_EVERY).isBefore(Instant.now());
      if (due && system.state() == SystemState.UP) {
        try {
          review(system, current, last == null ? List.of() : last.faults());
        } catch (Failure e) {
          LOG.log(
              Level.FINE,
              "The policy could not be compared with a system, and will be tried again",
              e);
        }
      }
    }
  }

  private void review(Db2System system, Definitions current, List<String> logged) {
    Session session =
        sessions.open(
            SERVER, Grant.NO_POLICY, system.name(), current, new CallFacts(), new Cancellation());
    List<String> faults = new ArrayList<>();
    for (PolicyFault fault :
        Stream.concat(
                queries.faultsOfMasks(session).stream(), queries.faultsOfRoles(session).stream())
            .toList()) {
      String key = fault.origin() + fault.reason();
      faults.add(key);
      if (!logged.contains(key)) {
        LOG.warning(fault.origin() + ": " + fault.forOperator().get());
      }
    }
    reviews.put(system.name(), new Review(current, Instant.now(), faults));
  }
}
