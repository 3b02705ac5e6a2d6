package io.db2imcp.tools.request;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Grant;
import io.db2imcp.access.Sight;
import io.db2imcp.access.VisibleAnnotations;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.business.TableName;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.session.Sessions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tools of a request's endpoint that its caller's roles grant, and the rights they come with.
 */
public final class GrantedTools {
  /** The tools that are switched on under one set of definitions, whoever calls. */
  public interface Enabled {
    Definitions definitions();

    Map<String, ? extends ToolScope> tools(Vocabulary vocabulary);
  }

  private final Request request;
  private final Enabled enabled;
  private final Settings settings;
  private final Sessions sessions;
  private final Queries queries;
  private final Grant grant;
  private final Set<String> unreachable = ConcurrentHashMap.newKeySet();

  public GrantedTools(
      Request request, Enabled enabled, Settings settings, Sessions sessions, Queries queries) {
    this.request = request;
    this.enabled = enabled;
    this.settings = settings;
    this.sessions = sessions;
    this.queries = queries;
    // Only the operator's own command reaches the commands' tools.
    grant =
        request.vocabulary() == Vocabulary.COMMANDS
            ? Grant.NO_POLICY
            : definitions().grantOf(request.caller());
  }

  /**
   * What a caller is granted at an endpoint, under the same definitions.
   *
   * @param caller this request's own, unless it comes from a command that explains others' rights
   */
  public GrantedTools as(Caller caller, Vocabulary vocabulary) {
    if (request.vocabulary() != Vocabulary.COMMANDS
        && (!caller.equals(request.caller()) || vocabulary == Vocabulary.COMMANDS)) {
      throw new IllegalStateException("Only a command may ask with the rights of another");
    }
    Request other =
        new Request(
            caller,
            vocabulary,
            request.baseUrl(),
            request.client(),
            request.cancellation(),
            request.progress());
    return new GrantedTools(other, enabled, settings, sessions, queries);
  }

  public Request request() {
    return request;
  }

  public Definitions definitions() {
    return enabled.definitions();
  }

  public Settings settings() {
    return settings;
  }

  /** The built-in tools by name, then those from YAML in the order written. */
  public List<? extends ToolScope> all() {
    List<? extends ToolScope> named =
        enabled.tools(request.vocabulary()).values().stream().filter(this::grantsByName).toList();
    // Tools with the same rights have their names looked up together, which fills the cache.
    named.stream()
        .filter(tool -> grant.underPolicy() && tool.isFromYaml())
        .collect(
            Collectors.groupingBy(
                tool -> List.of(grant(tool).roleNames(), systems(tool), tool.writes())))
        .values()
        .forEach(this::mayUseNamesIn);
    return named.stream().filter(tool -> mayUseNamesIn(List.of(tool))).toList();
  }

  public Optional<ToolScope> find(String name) {
    return Optional.<ToolScope>ofNullable(enabled.tools(request.vocabulary()).get(name))
        .filter(this::grants);
  }

  public boolean has(String tool) {
    return find(tool).isPresent();
  }

  private boolean grants(ToolScope tool) {
    return grantsByName(tool) && mayUseNamesIn(List.of(tool));
  }

  private boolean grantsByName(ToolScope tool) {
    return !grant.underPolicy()
        || tool.libraries()
            .filter(
                named ->
                    sessions.shows(
                        grant(tool), tool.pinnedSystem(), named.libraries(), named::tablesIn))
            .isPresent();
  }

  /**
   * Only a catalog knows a table's other name, and what a table or a function is built on. An
   * outage does not take a tool off the list, since the guard still judges each of its calls.
   *
   * @param tools have the same roles and systems, and all write or all only read
   */
  private boolean mayUseNamesIn(List<? extends ToolScope> tools) {
    ToolScope first = tools.get(0);
    if (!grant.underPolicy()) {
      return true;
    }
    Grant counting = grant(first);
    List<NamedLibraries> named = tools.stream().flatMap(tool -> tool.libraries().stream()).toList();
    List<NamedLibraries> withTables =
        named.stream().filter(one -> counting.mayHideTables() && !one.tables().isEmpty()).toList();
    List<List<String>> functions =
        named.stream().flatMap(one -> one.functions().stream()).distinct().toList();
    Predicate<Session> mayUse =
        session -> {
          List<TableName> tables =
              withTables.stream()
                  .flatMap(one -> one.tablesIn(session.settings().defaultLibrary()).stream())
                  .toList();
          // Both are asked, since a look-up for many tools is there to fill the cache.
          boolean refused = queries.refusesAny(session, functions, first.writes());
          return seesAll(session, tables) && !refused;
        };
    return (withTables.isEmpty() && functions.isEmpty())
        || systems(first).stream().anyMatch(system -> ask(counting, system, mayUse).orElse(true));
  }

  private static boolean seesAll(Session session, List<TableName> tables) {
    return session.catalog().sight().visible(tables).containsAll(tables);
  }

  /** Empty if the system does not answer. */
  private Optional<Boolean> ask(Grant counting, String system, Predicate<Session> question) {
    if (unreachable.contains(system)) {
      return Optional.empty();
    }
    try {
      Session session =
          sessions.open(
              request.caller(),
              counting,
              system,
              definitions(),
              new CallFacts(),
              request.cancellation());
      return Optional.of(question.test(session));
    } catch (Failure failure) {
      unreachable.add(system);
      return Optional.empty();
    }
  }

  /** All the caller's roles. */
  public Grant grant() {
    return grant;
  }

  /** The caller's roles that grant a tool. */
  public Grant grant(ToolScope tool) {
    return tool.needsGrant() ? grant.forTool(tool.roleSelectors()) : grant;
  }

  /** The systems that the caller can ask through a tool, the default first. */
  public List<String> systems(ToolScope tool) {
    String pinned = tool.pinnedSystem();
    return pinned == null ? sessions.systems(grant(tool)) : List.of(pinned);
  }

  /**
   * Whether the caller's roles show all the tables. Only {@code tables} and {@code deny} make this
   * ask a system.
   */
  public boolean shows(List<TableName> tables) {
    return tables.stream()
            .allMatch(table -> sessions.shows(grant, null, List.of(), byDefault -> List.of(table)))
        && (tables.isEmpty()
            || !grant.mayHideTables()
            || sessions.systems(grant).stream()
                .anyMatch(
                    system ->
                        ask(grant, system, session -> seesAll(session, tables)).orElse(false)));
  }

  /**
   * The annotations that the caller may see through a tool. They are about no system in particular,
   * so without a policy no system's allowlist applies.
   */
  public VisibleAnnotations annotations(String name) {
    ToolScope tool = find(name).orElse(null);
    return new VisibleAnnotations(
        definitions().business(),
        new Sight() {
          @Override
          public boolean sees(String library) {
            return tool != null
                && sessions.shows(grant(tool), null, List.of(library), byDefault -> List.of());
          }

          @Override
          public Set<TableName> visible(Collection<TableName> tables) {
            Set<TableName> seen =
                tables.stream().filter(table -> sees(table.library())).collect(Collectors.toSet());
            // Only a catalog knows a table's other name, and what the table is built on.
            return tool != null && !seen.isEmpty() && grant(tool).mayHideTables()
                ? open(tool, null).catalog().sight().visible(seen)
                : seen;
          }
        });
  }

  /**
   * A session with the rights that the caller has through this tool.
   *
   * @param system null for the default
   */
  public Session open(ToolScope tool, @Nullable String system, CallFacts facts) {
    return sessions.open(
        request.caller(), grant(tool), system, definitions(), facts, request.cancellation());
  }

  /** Opens a session for work that has no audit record of its own. */
  public Session open(ToolScope tool, @Nullable String system) {
    return open(tool, system, new CallFacts());
  }
}
