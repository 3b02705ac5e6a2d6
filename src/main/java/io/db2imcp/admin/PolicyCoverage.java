package io.db2imcp.admin;

import io.db2imcp.access.Claims;
import io.db2imcp.access.Grant;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.PersonalColumns;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.session.Sessions;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleSearch;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For {@code policy coverage}: what each role, held alone, can read in clear. Only the catalog is
 * read.
 */
@Dependent
@ToolInfo(
    name = PolicyCoverage.NAME,
    title = "Policy Coverage",
    description = "Lists what each role can read in clear.")
public record PolicyCoverage(Queries queries, Sessions sessions)
    implements CommandTool<PolicyCoverage.Arguments, PolicyCoverage.Report> {
  public static final String NAME = "policy_coverage";
  private static final int PAGE = 5000;
  private static final int TABLES_BETWEEN_REPORTS = 200;

  /**
   * What to look at. Each null stands for all.
   *
   * @param target a system
   */
  public record Arguments(
      @Nullable String role, @Nullable String target, @Nullable String library) {}

  public record Report(List<Coverage> roles) {}

  /**
   * One role on one system.
   *
   * @param refused a sentence for each table that the role is listed with, but cannot read
   */
  public record Coverage(String role, String system, List<Readable> tables, List<String> refused) {}

  /**
   * A table, view or file.
   *
   * @param clear the number of columns that are not masked
   * @param personal those of them that look personal
   */
  public record Readable(
      String table, boolean hasRowRule, int clear, List<String> masked, List<Personal> personal) {}

  public record Personal(String column, String reason) {}

  @Inject
  public PolicyCoverage {}

  @Override
  public Report call(Arguments arguments, Call call) {
    List<Role> roles = call.granted().definitions().policy().map(Policy::roles).orElse(List.of());
    requireAmong("role", arguments.role(), roles.stream().map(Role::name).toList());
    requireAmong("system", arguments.target(), sessions.systems());
    if (arguments.library() != null) {
      requireSomewhere(arguments.library(), arguments.target(), call);
    }
    List<Coverage> found = new ArrayList<>();
    for (Role role : roles) {
      for (String system : sessions.systems()) {
        if (isChosen(role.name(), arguments.role())
            && isChosen(system, arguments.target())
            && role.grantsSystem(system)) {
          found.add(cover(role, system, arguments.library(), call));
        }
      }
    }
    return new Report(found);
  }

  private static boolean isChosen(String name, @Nullable String chosen) {
    return chosen == null || chosen.equalsIgnoreCase(name);
  }

  private static void requireAmong(String kind, @Nullable String chosen, List<String> known) {
    if (chosen != null && known.stream().noneMatch(chosen::equalsIgnoreCase)) {
      throw Failure.badParams(
          "Unknown %s \"%s\". The choices are: %s."
              .formatted(kind, chosen, String.join(", ", known)));
    }
  }

  /** A misspelt library would otherwise look like one that nobody can read. */
  private static void requireSomewhere(String library, @Nullable String system, Call call) {
    String name = VisibleCatalog.catalogName(library);
    if (CommandTool.everySystem(call).stream()
        .filter(session -> isChosen(session.system().name(), system))
        .noneMatch(
            session ->
                session.catalog().sees(name) && session.catalog().missingLibrary(name).isEmpty())) {
      throw Failure.badParams("Library " + name + " was not found among the allowed schemas.");
    }
  }

  private Coverage cover(Role role, String system, @Nullable String library, Call call) {
    Session session;
    try {
      session =
          sessions.open(
              call.request().caller(),
              Grant.of(List.of(role), Claims.NONE),
              system,
              call.granted().definitions(),
              new CallFacts(),
              call.request().cancellation());
    } catch (Failure failure) {
      return new Coverage(role.name(), system, List.of(), List.of(refusal(failure)));
    }
    List<Readable> readable = new ArrayList<>();
    List<String> refused = new ArrayList<>();
    List<Table> tables = tables(session, library);
    for (int done = 0; done < tables.size(); done++) {
      if (done > 0 && done % TABLES_BETWEEN_REPORTS == 0) {
        call.request()
            .progress()
            .report(
                done,
                "%s on %s: %d of %d tables".formatted(role.name(), system, done, tables.size()));
      }
      if (done % TABLES_BETWEEN_REPORTS == 0) {
        readAhead(
            session, tables.subList(done, Math.min(tables.size(), done + TABLES_BETWEEN_REPORTS)));
      }
      try {
        readable.add(readable(session, tables.get(done)));
      } catch (Failure failure) {
        refused.add(tables.get(done).qualifiedName() + ": " + refusal(failure));
      }
    }
    role.tables().stream()
        .filter(
            listed ->
                library == null || listed.library().equals(VisibleCatalog.catalogName(library)))
        .filter(listed -> tables.stream().noneMatch(listed::matches))
        .forEach(
            listed ->
                refused.add(
                    listed + ": It is in tables, but matches no table that the role may see."));
    return new Coverage(role.name(), system, readable, refused);
  }

  private static void readAhead(Session session, List<Table> tables) {
    Dependencies dependencies =
        new Dependencies(session.unfilteredCatalog(), session.rights().protectedLibraries());
    dependencies.readAhead(tables);
    Stream<Table> bases =
        tables.stream().flatMap(table -> Dependencies.tablesAmong(dependencies.of(table)));
    new ManyColumns(
            session.unfilteredCatalog(), Stream.concat(tables.stream(), bases).distinct().toList())
        .readAhead();
  }

  /** A fault of the system ends the command, since it would pass for protection. */
  private static String refusal(Failure failure) {
    return switch (failure.kind()) {
      case ALLOWLIST_DENIED, MASKING, ROW_RULE, SECURITY_VALIDATION, NOT_FOUND ->
          String.valueOf(failure.getMessage());
      default -> throw failure;
    };
  }

  private static List<Table> tables(Session session, @Nullable String library) {
    if (library != null && !session.catalog().sees(VisibleCatalog.catalogName(library))) {
      return List.of();
    }
    VisibleSearch search =
        session.lists().search(library == null ? null : session.catalog().library(library), false);
    return Page.all(PAGE, page -> search.tables(SearchText.EVERYTHING, page));
  }

  private Readable readable(Session session, Table listed) {
    Table table = session.catalog().target(listed);
    Set<Column> masked = queries.maskedColumns(session, listed).keySet();
    List<Column> columns = session.catalog().columns(table);
    List<Column> clear = columns.stream().filter(column -> !masked.contains(column)).toList();
    return new Readable(
        listed.qualifiedName(),
        queries.hidesRows(session, table),
        clear.size(),
        columns.stream().filter(masked::contains).map(Column::name).toList(),
        clear.stream()
            .flatMap(
                column ->
                    PersonalColumns.of(column)
                        .map(finding -> new Personal(column.name(), finding.reason()))
                        .stream())
            .toList());
  }
}
