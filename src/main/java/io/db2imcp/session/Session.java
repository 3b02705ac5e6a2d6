package io.db2imcp.session;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Rights;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.business.Business;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Premises;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;
import java.util.function.Function;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One call's context: who asks, on which system, with what rights and under which definitions.
 *
 * @param facts what the call notes for its audit record
 * @param unfilteredCatalog for the code that decides on rights. A tool uses {@link #catalog} and
 *     {@link #lists}
 */
public record Session(
    Caller caller,
    Db2System system,
    Rights rights,
    Definitions definitions,
    CallFacts facts,
    Cancellation cancellation,
    Catalog unfilteredCatalog) {
  private static final Logger LOG = Logger.getLogger(Session.class.getName());
  private static final int MOST_ATTEMPTS = 3;

  static HostIdentity identityOf(Caller caller) {
    return new HostIdentity(
        caller.signIn() == null ? HostIdentity.Profile.SHARED : caller.signIn().hostProfile(),
        caller.key(),
        caller.identity());
  }

  public HostIdentity identity() {
    return identityOf(caller);
  }

  public SystemSettings settings() {
    return system.settings();
  }

  /** For the names that the caller or a YAML tool gives without a library. */
  public @Nullable String defaultLibrary() {
    return caller.library() != null ? caller.library() : settings().defaultLibrary();
  }

  public Business business() {
    return definitions.business();
  }

  public VisibleCatalog catalog() {
    return new VisibleCatalog(this);
  }

  public VisibleLists lists() {
    return new VisibleLists(this);
  }

  /** The same call, but past the catalog's cache: a missing name may have been created since. */
  public Session fresh() {
    return new Session(
        caller, system, rights, definitions, facts, cancellation, unfilteredCatalog.fresh());
  }

  /** The same call, but its look-ups are noted, unless nothing is hidden from its caller. */
  public Session noting(Premises premises) {
    return new Session(
        caller,
        system,
        rights,
        definitions,
        facts,
        cancellation,
        unfilteredCatalog.noting(rights.mayHideAnything() ? premises : null));
  }

  /**
   * Does work that shows figures without a statement, such as stored statistics. It is done again
   * if a table that it looked up through the session given to it has changed since the catalog was
   * cached.
   */
  public <T> T confirmed(Function<Session, T> work) {
    return repeatedWhileOutdated(
        attempt -> {
          Premises premises = new Premises();
          T result = work.apply(attempt.noting(premises));
          premises.confirm(unfilteredCatalog);
          return result;
        });
  }

  /** Does work again, past the cache, if it throws {@link Premises.Outdated}. */
  public <T> T repeatedWhileOutdated(Function<Session, T> work) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      try {
        return work.apply(attempt == 0 ? this : fresh());
      } catch (Premises.Outdated e) {
        LOG.fine("A definition has changed since the catalog was read.");
      }
    }
    throw new Failure(
        Failure.Kind.OTHER,
        "A table or view that this call needs is being changed, so nothing is shown. Try again shortly.");
  }

  /** The same call, for work that must stay out of its audit record. */
  public Session unrecorded() {
    return new Session(
        caller, system, rights, definitions, new CallFacts(), cancellation, unfilteredCatalog);
  }
}
