package io.db2imcp.session;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Grant;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Rights;
import io.db2imcp.access.RunAs;
import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogCache;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.Settings;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.Systems;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens the {@link Session} of a call, with the rights that hold on its system. */
@Singleton
public class Sessions {
  private final Systems systems;
  private final CatalogCache catalogs;
  private final boolean servesCallers;

  @Inject
  Sessions(Systems systems, CatalogCache catalogs, Settings settings) {
    servesCallers = !RunMode.read(settings.source()).isCommand();
    this.systems = systems;
    this.catalogs = catalogs;
  }

  /** The names of all systems, the default first. */
  public List<String> systems() {
    return systems.all().stream().map(Db2System::name).toList();
  }

  /** The names of the systems that a grant reaches, its default first. */
  public List<String> systems(Grant grant) {
    return granted(grant).map(Db2System::name).toList();
  }

  private Stream<Db2System> granted(Grant grant) {
    return systems.all().stream().filter(system -> grant.reaches(system.name()));
  }

  /**
   * Whether a grant shows all of these libraries and tables on one system. No system is asked, so
   * each counts only under the name by which it is listed.
   *
   * @param system null for any
   * @param tables gives them from the system's default library, which may be null
   */
  public boolean shows(
      Grant grant,
      @Nullable String system,
      Collection<String> libraries,
      Function<@Nullable String, List<TableName>> tables) {
    return !grant.underPolicy()
        || granted(grant)
            .filter(candidate -> system == null || candidate.name().equals(system))
            .anyMatch(
                candidate ->
                    shows(
                        grant,
                        candidate,
                        libraries,
                        tables.apply(candidate.settings().defaultLibrary())));
  }

  private static boolean shows(
      Grant grant, Db2System system, Collection<String> libraries, List<TableName> tables) {
    List<String> needed = new ArrayList<>(libraries);
    tables.forEach(table -> needed.add(table.library()));
    return Stream.of(
                grant.onSystem(system.name()).libraries(), system.settings().allowedLibraries())
            .allMatch(allowed -> allowed.containsAll(LibrarySet.only(needed)))
        && tables.stream().allMatch(grant.onSystem(system.name())::shows);
  }

  /**
   * @param grant the caller's roles that grant the tool in use
   * @param name null for the default system
   */
  public Session open(
      Caller asking,
      Grant grant,
      @Nullable String name,
      Definitions definitions,
      CallFacts facts,
      Cancellation cancellation) {
    Db2System system =
        granted(grant)
            .filter(candidate -> name == null || candidate.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        Failure.Kind.UNKNOWN_SYSTEM,
                        "Unknown system \"%s\". The systems are: %s."
                            .formatted(name, String.join(", ", systems(grant)))));
    RunAs runAs = definitions.policy().map(Policy::runAs).orElse(null);
    // The server's own reviews and the operator's commands stay under the shared profile.
    Caller caller =
        runAs != null && asking.signIn() == null && grant.underPolicy() && servesCallers
            ? runAs.applyTo(asking, system.name())
            : asking;
    HostSignIn signIn = caller.signIn();
    if (signIn != null) {
      if (!signIn.system().equals(system.name())) {
        throw new IllegalStateException(
            "A credential is only for the system that it was given for");
      }
      facts.profile(signIn.profile());
    }
    Catalog catalog = catalogs.open(system.client(Session.identityOf(caller), cancellation));
    Grant here = grant.onSystem(system.name());
    Rights rights =
        new Rights(allowedLibraries(here, system, catalog), definitions.business().masks(), here);
    return new Session(caller, system, rights, definitions, facts, cancellation, catalog);
  }

  /** For reads that serve all the callers of a profile, and that no one call may cancel. */
  public Catalog backgroundCatalog(Db2System system, HostIdentity.Profile profile) {
    return catalogs.open(
        system.client(new HostIdentity(profile, "background", "db2i-mcp"), new Cancellation()));
  }

  /** Roles narrow the system's allowlist, and never widen it. */
  private static LibrarySet allowedLibraries(Grant grant, Db2System system, Catalog catalog) {
    Rights ofSystem = new Rights(system.settings().allowedLibraries(), List.of(), Grant.NO_POLICY);
    if (grant.libraries().isAll()) {
      return ofSystem.libraries();
    }
    List<String> both =
        grant.libraries().listed().stream()
            .filter(library -> ofSystem.allows(library, catalog))
            .toList();
    if (both.isEmpty()) {
      throw new Failure(
          Failure.Kind.ALLOWLIST_DENIED,
          "None of the libraries of your roles is in the allowed schemas of system "
              + system.name()
              + ".");
    }
    return LibrarySet.only(both);
  }
}
