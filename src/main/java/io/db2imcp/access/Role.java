package io.db2imcp.access;

import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.business.Wildcards;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.config.LibrarySet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the members of some groups may do.
 *
 * @param systems empty for all
 * @param tables patterns; empty for all the tables of its libraries
 * @param functions as in QUERY_ALLOWED_FUNCTIONS
 * @param tools names, {@code toolset:NAME} and {@code builtin:NAME}, in lower case; empty for
 *     {@link #USUAL_TOOLS}
 */
public record Role(
    String name,
    List<String> groups,
    List<Listed> systems,
    LibrarySet libraries,
    List<TableName> tables,
    List<Denial> deny,
    List<String> functions,
    List<Listed> tools,
    List<RowRule> rows,
    List<Unmask> unmask) {

  /** In {@code tools}: every tool that only reads and is in no built-in toolset. */
  public static final String USUAL_TOOLS = "*";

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

  /** Tables that no member of the role may see, whatever their other roles grant. */
  public record Denial(TableName tables, Origin origin) {}

  /** Masked columns that the role shows in clear: all those of a mask, or some of a pattern's. */
  public record Unmask(TableName table, String column, Origin origin) {
    boolean lifts(Mask mask) {
      return mask.table().equals(table) && mask.column().equals(column);
    }

    public boolean isWithin(Mask mask) {
      return mask.table().matches(table) && Wildcards.matches(mask.column(), column);
    }
  }

  /** Whether it lifts the mask from every column. */
  public boolean unmasks(Mask mask) {
    return unmask.stream().anyMatch(columns -> columns.lifts(mask));
  }

  /** Whether it lifts the mask from one of the columns that the mask covers. */
  public boolean unmasks(Mask mask, Table table, Column column) {
    return unmask.stream()
        .anyMatch(
            columns ->
                columns.lifts(mask)
                    || (columns.isWithin(mask)
                        && columns.table().matches(table)
                        && Wildcards.matches(
                            columns.column(), column.name(), column.systemName())));
  }

  /** Whether its {@code functions} hold the name, with its library or without. */
  public boolean lists(Library library, String function) {
    return Stream.of("", library.name() + ".", library.systemName() + ".")
        .anyMatch(qualifier -> functions.contains(qualifier + function));
  }

  /** Its denials are left to {@link Grant}, since they bind the other roles too. */
  public boolean grants(Table table) {
    return grants(table.library())
        && (tables.isEmpty() || tables.stream().anyMatch(pattern -> pattern.matches(table)));
  }

  /** Goes by spelling, so the table counts only under the name given. */
  public boolean grants(TableName table) {
    return libraries.contains(table.library()::equals)
        && (tables.isEmpty() || tables.stream().anyMatch(pattern -> pattern.matches(table)));
  }

  /** A role with {@code tables} grants a routine only if it names it, or grants what it reads. */
  public boolean grants(Base object, Dependencies dependencies) {
    if (object instanceof Base.OfTable named) {
      return grants(named.table());
    }
    if (!(object instanceof Base.Named named) || !grants(named.library())) {
      return false;
    }
    if (tables.isEmpty() || lists(named.library(), named.name())) {
      return true;
    }
    Set<Base> read = dependencies.downToTables(object);
    return !read.contains(new Base.Unknown())
        && Dependencies.tablesAmong(read)
            .allMatch(
                table -> grants(table) || Table.isDummy(table.library().name(), table.name()));
  }

  public boolean grants(Library library) {
    return libraries.contains(library::isNamed);
  }

  public boolean grantsSystem(String system) {
    return systems.isEmpty() || systems.stream().anyMatch(listed -> listed.name().equals(system));
  }

  boolean grantsTool(Collection<String> selectors) {
    return tools.isEmpty()
        ? selectors.contains(USUAL_TOOLS)
        : tools.stream().map(Listed::name).anyMatch(selectors::contains);
  }

  /** Whether this role shows every row that the other does, whatever the catalog holds. */
  boolean covers(Role other) {
    return rows.isEmpty()
        && libraries.containsAll(other.libraries)
        && (tables.isEmpty() || (!other.tables.isEmpty() && tables.containsAll(other.tables)));
  }

  /**
   * @throws io.db2imcp.config.source.SettingException if a role unmasks what none of these masks
   *     names
   */
  public static void requireMasks(List<Role> roles, List<Mask> masks) {
    for (Role role : roles) {
      for (Unmask unmask : role.unmask()) {
        if (masks.stream().noneMatch(unmask::isWithin)) {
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
