package io.db2imcp.access;

import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Library;
import io.db2imcp.config.LibrarySet;
import java.util.Collection;
import java.util.List;

/**
 * What the members of some groups may do.
 *
 * @param systems empty for all
 * @param tools names and {@code toolset:NAME}, in lower case; empty for all that only read
 */
public record Role(
    String name,
    List<String> groups,
    List<Listed> systems,
    LibrarySet libraries,
    List<Listed> tools,
    List<RowRule> rows,
    List<Unmask> unmask) {

  /** A name that can be checked only once the systems and tools are known. */
  public record Listed(String name, Origin origin) {
    public void requireAmong(Collection<String> known, String kind) {
      if (!known.contains(name)) {
        throw origin.error(
            "Unknown %s \"%s\". The choices are: %s."
                .formatted(kind, name, String.join(", ", known)));
      }
    }
  }

  /** A masked column that the role shows in clear, spelt as its mask spells it. */
  public record Unmask(TableName table, String column, Origin origin) {
    boolean lifts(Mask mask) {
      return mask.table().equals(table) && mask.column().equals(column);
    }
  }

  public boolean unmasks(Mask mask) {
    return unmask.stream().anyMatch(column -> column.lifts(mask));
  }

  public boolean grants(Library library) {
    return libraries.contains(library::isNamed);
  }

  public boolean grantsSystem(String system) {
    return systems.isEmpty() || systems.stream().anyMatch(listed -> listed.name().equals(system));
  }

  boolean grantsTool(Collection<String> selectors, boolean writes) {
    return tools.isEmpty()
        ? !writes
        : tools.stream().map(Listed::name).anyMatch(selectors::contains);
  }

  /** Whether this role shows every row that the other does, whatever the catalog holds. */
  boolean covers(Role other) {
    return rows.isEmpty() && libraries.containsAll(other.libraries);
  }

  /**
   * @throws io.db2imcp.config.SettingException if a role unmasks what none of these masks names
   */
  public static void requireMasks(List<Role> roles, List<Mask> masks) {
    for (Role role : roles) {
      for (Unmask unmask : role.unmask()) {
        if (masks.stream().noneMatch(unmask::lifts)) {
          throw unmask
              .origin()
              .error(
                  "No mask names %s.%s, so it cannot be unmasked. Write it as the masking of MCP_CUSTOM_TOOLS does."
                      .formatted(unmask.table(), unmask.column()));
        }
      }
    }
  }
}
