package io.db2imcp.tools.request;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Grant;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.Guard.Limits;
import io.db2imcp.guard.PolicyFault;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller may do, as {@code whoami} and {@code policy explain} tell it. */
public record RightsReport(
    String identity,
    @OmitIfNull @Nullable String subject,
    @Doc("Your own IBM i user profile, if your statements run under one.") @OmitIfNull
        @Nullable String profile,
    @Doc("False if the server has no roles, so that every caller has the same rights.")
        boolean policy,
    List<String> roles,
    @Doc("One for each system, or several where different roles grant different tools.")
        List<OnSystem> systems) {

  private static final String NOT_IN_FORCE = "Why it does not fit this system. Tell the operator.";

  /** The rights that some tools have on one system. */
  public record OnSystem(
      String system,
      List<String> roles,
      List<String> tools,
      @Doc("* stands for all.") List<String> libraries,
      @Doc("If given, you may see only the tables that match one of these.") @OmitIfNull
          @Nullable List<String> tables,
      @Doc("Functions and services that your roles allow.") @OmitIfNull
          @Nullable List<String> functions,
      List<Masked> masks,
      List<Ruled> rowRules) {}

  /** A column whose values are hidden. */
  public record Masked(
      String column,
      String rule,
      @Doc("Columns that the pattern covers, but that you see in clear.") @OmitIfNull
          @Nullable List<String> except,
      @Doc(NOT_IN_FORCE) @OmitIfNull @Nullable String notInForce) {}

  /** A table of which only some rows are shown. */
  public record Ruled(
      String table,
      String role,
      @Doc("Null if it names something that you may not see.") @Nullable String condition,
      @Doc(NOT_IN_FORCE) @OmitIfNull @Nullable String notInForce) {}

  private record Share(String system, List<String> roles) {}

  /**
   * @param warnings is told of a system that had to be left out
   */
  public static RightsReport of(GrantedTools granted, Queries queries, Consumer<String> warnings) {
    Map<Share, List<ToolScope>> shares = new LinkedHashMap<>();
    for (Vocabulary vocabulary : List.of(Vocabulary.DB2I, Vocabulary.IBMI)) {
      for (ToolScope tool : granted.as(granted.request().caller(), vocabulary).all()) {
        if (granted.settings().endpoints().serves(vocabulary) && tool.needsGrant()) {
          for (String system : granted.systems(tool)) {
            Share share = new Share(system, granted.grant(tool).onSystem(system).roleNames());
            shares.computeIfAbsent(share, first -> new ArrayList<>()).add(tool);
          }
        }
      }
    }
    List<OnSystem> systems = new ArrayList<>();
    shares.forEach(
        (share, tools) -> {
          try {
            systems.add(
                onSystem(
                    share, tools, granted.open(tools.get(0), share.system()), queries, warnings));
          } catch (Failure failure) {
            warnings.accept("System " + share.system() + " is left out. " + failure.getMessage());
          }
        });
    Caller caller = granted.request().caller();
    Grant grant = granted.grant();
    return new RightsReport(
        caller.identity(),
        caller.subject(),
        profileOf(caller, granted.definitions()),
        grant.underPolicy(),
        grant.roleNames(),
        systems);
  }

  private static @Nullable String profileOf(Caller caller, Definitions definitions) {
    return caller.signIn() != null
        ? caller.signIn().profile()
        : definitions
            .policy()
            .map(Policy::runAs)
            .flatMap(runAs -> runAs.profileOf(caller.claims()))
            .orElse(null);
  }

  private static OnSystem onSystem(
      Share share,
      List<ToolScope> tools,
      Session session,
      Queries queries,
      Consumer<String> warnings) {
    Limits limits = queries.limits(session);
    Map<Object, PolicyFault> faults = new HashMap<>();
    try {
      faults.putAll(queries.faultsOf(session, limits));
    } catch (Failure failure) {
      warnings.accept(
          "The masks and row rules could not be compared with system %s. %s"
              .formatted(share.system(), failure.getMessage()));
    }
    List<String> functions =
        session.rights().grant().roles().stream()
            .flatMap(role -> role.functions().stream())
            .distinct()
            .toList();
    return new OnSystem(
        share.system(),
        share.roles(),
        tools.stream().map(ToolScope::name).distinct().toList(),
        session.rights().hasAllowlist() ? session.rights().libraries().listed() : List.of("*"),
        tables(session),
        functions.isEmpty() ? null : functions,
        limits.masks().stream().map(mask -> masked(mask, limits, faults.get(mask))).toList(),
        limits.rules().stream()
            .map(
                held ->
                    new Ruled(
                        held.rule().table().toString(),
                        held.role().name(),
                        condition(held.rule(), session),
                        reason(faults.get(held.rule()))))
            .toList());
  }

  private static Masked masked(Mask mask, Limits limits, @Nullable PolicyFault fault) {
    List<String> except =
        limits.exceptions().getOrDefault(mask, List.of()).stream()
            .map(RightsReport::columnOf)
            .toList();
    return new Masked(
        columnOf(mask), mask.rule().word(), except.isEmpty() ? null : except, reason(fault));
  }

  private static String columnOf(Mask mask) {
    return mask.table() + "." + mask.column();
  }

  private static @Nullable String reason(@Nullable PolicyFault fault) {
    return fault == null ? null : fault.reason();
  }

  /** Null if no role has {@code tables}. What is denied is not named, since it is hidden. */
  private static @Nullable List<String> tables(Session session) {
    Grant grant = session.rights().grant();
    if (grant.roles().stream().allMatch(role -> role.tables().isEmpty())) {
      return null;
    }
    List<TableName> listed =
        grant.roles().stream()
            .flatMap(RightsReport::tablesOf)
            .filter(table -> grant.denied().stream().noneMatch(denial -> denial.matches(table)))
            .distinct()
            .toList();
    // Only the catalog knows a table's other name, and what the table is built on.
    Set<TableName> seen =
        session
            .catalog()
            .sight()
            .visible(listed.stream().filter(table -> !table.isPattern()).toList());
    return listed.stream()
        .filter(table -> table.isPattern() || seen.contains(table))
        .map(TableName::toString)
        .toList();
  }

  private static Stream<TableName> tablesOf(Role role) {
    List<String> libraries = role.libraries().isAll() ? List.of("*") : role.libraries().listed();
    return role.tables().isEmpty()
        ? libraries.stream().map(library -> new TableName(library, "*"))
        : role.tables().stream();
  }

  private static @Nullable String condition(RowRule rule, Session session) {
    return NamedLibraries.in(rule.over("SYSIBM.SYSDUMMY1"))
        .filter(named -> named.libraries().stream().allMatch(session.catalog()::sees))
        .filter(
            named ->
                named.tablesIn(rule.table().library()).stream().allMatch(session.catalog()::sees))
        .map(named -> rule.written())
        .orElse(null);
  }
}
