package io.db2imcp.definitions;

import io.db2imcp.access.Definitions;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says how new definitions may protect less than the old, a sentence for each way. A change counts
 * unless it is known to be harmless, so a key that this class has not been taught counts too.
 */
final class LiftedProtection {
  private static final Set<String> DESCRIPTIVE =
      Set.of("annotations", "instructions", "toolsets", "model");
  private static final Set<String> TOOL_TEXTS = Set.of("title", "description");

  /** What these parts of a role say holds only for the role itself. */
  private static final Set<String> WITHIN_ROLE =
      Set.of(
          "name",
          "groups",
          "systems",
          "libraries",
          "tables",
          "functions",
          "tools",
          "rows",
          "unmask");

  private final List<String> lifted = new ArrayList<>();

  private LiftedProtection() {}

  /**
   * @param earlierTools the last form of every tool that has been in force, by name
   */
  static List<String> between(
      Definitions before, Definitions after, Map<String, BusinessTool> earlierTools) {
    LiftedProtection found = new LiftedProtection();
    for (String part : Shapes.changedParts(before, after)) {
      switch (part) {
        case "business" -> found.business(before.business(), after.business(), earlierTools);
        case "policy" -> found.policy(before.policy().orElseThrow(), after.policy().orElseThrow());
        default -> found.add("The %s changed.", part);
      }
    }
    return List.copyOf(found.lifted);
  }

  private void business(Business before, Business after, Map<String, BusinessTool> earlierTools) {
    for (String part : Shapes.changedParts(before, after)) {
      if (part.equals("masks")) {
        Shapes.without(before.masks(), after.masks())
            .forEach(
                mask ->
                    add("The mask on %s.%s is removed or changed.", mask.table(), mask.column()));
      } else if (part.equals("tools")) {
        after.tools().forEach(tool -> tool(earlierTools.get(tool.name()), tool));
      } else if (!DESCRIPTIVE.contains(part)
          && !part.equals("sources")) { // A reload cannot connect a source.
        add("The %s changed.", part);
      }
    }
  }

  /** A tool that was cut short may have lost the end of its WHERE clause, or its security block. */
  private void tool(@Nullable BusinessTool before, BusinessTool after) {
    if (before != null) {
      if (!TOOL_TEXTS.containsAll(Shapes.changedParts(before, after))) {
        add("The tool %s is changed in more than its title and description.", after.name());
      }
    } else if (after.options() instanceof IbmOptions options
        && (options.runsArgument() || !options.security().readOnly())) {
      add("The tool %s is new, and it writes or runs the caller's SQL.", after.name());
    }
  }

  private void policy(Policy before, Policy after) {
    Shapes.changedParts(before, after).stream()
        .filter(part -> !part.equals("roles"))
        .forEach(part -> add("The policy's %s changed.", part));
    Map<String, Role> old =
        before.roles().stream()
            .collect(
                Collectors.toMap(
                    Role::name, role -> role, (first, second) -> first, LinkedHashMap::new));
    for (Role role : after.roles()) {
      Role former = old.remove(role.name());
      if (former == null) {
        add("The role %s is new.", role.name());
      } else {
        Shapes.changedParts(former, role).forEach(part -> role(former, role, part));
      }
    }
    old.values().stream()
        .filter(LiftedProtection::bindsOtherRoles)
        .forEach(
            role ->
                add(
                    "The role %s, which restricts its members' other roles, is removed.",
                    role.name()));
  }

  private void role(Role before, Role after, String part) {
    List<?> old = Shapes.parts(before).get(part) instanceof List<?> items ? items : List.of();
    List<?> now = Shapes.parts(after).get(part) instanceof List<?> items ? items : List.of();
    String role = "The role " + after.name();
    switch (part) {
      case "rows", "deny" ->
          Shapes.without(old, now)
              .forEach(item -> add("%s loses or changes %s in %s.", role, label(item), part));
      case "groups", "unmask", "functions" -> gained(role, part, old, now);
      case "systems", "tables", "tools" -> {
        if (now.isEmpty()) {
          add("%s is no longer limited by %s.", role, part);
        } else if (!old.isEmpty() || part.equals("tools")) { // Only a listed tool may write.
          gained(role, part, old, now);
        }
      }
      case "libraries" -> {
        if (!before.libraries().containsAll(after.libraries())) {
          add("%s gains libraries.", role);
        }
      }
      default -> add("%s changes its %s.", role, part);
    }
    if (part.equals("groups")
        && bindsOtherRoles(before)
        && !after.groups().containsAll(before.groups())) {
      add("%s, which restricts its members' other roles, loses a group.", role);
    }
  }

  private void gained(String role, String part, List<?> old, List<?> now) {
    Shapes.without(now, old).forEach(item -> add("%s gains %s in %s.", role, label(item), part));
  }

  /** As a deny does. To take such a role from somebody can give them more. */
  private static boolean bindsOtherRoles(Role role) {
    return Shapes.parts(role).entrySet().stream()
        .anyMatch(
            part ->
                !WITHIN_ROLE.contains(part.getKey())
                    && part.getValue() != null
                    && !List.of().equals(part.getValue()));
  }

  /** An item's name. A rule's condition is left out, since it may quote data. */
  private static String label(Object item) {
    if (item instanceof Role.Unmask unmask) {
      return unmask.table() + "." + unmask.column();
    }
    return item instanceof Record named && !(item instanceof TableName)
        ? String.valueOf(Shapes.parts(named).values().iterator().next())
        : item.toString();
  }

  private void add(String sentence, Object... names) {
    lifted.add(sentence.formatted(names));
  }
}
