package io.db2imcp.session;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Rights;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.business.Business;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;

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
  static HostIdentity identityOf(Caller caller) {
    return new HostIdentity(caller.key(), caller.identity());
  }

  public HostIdentity identity() {
    return identityOf(caller);
  }

  public SystemSettings settings() {
    return system.settings();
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

  /** The same call, for work that must stay out of its audit record. */
  public Session unrecorded() {
    return new Session(
        caller, system, rights, definitions, new CallFacts(), cancellation, unfilteredCatalog);
  }
}
