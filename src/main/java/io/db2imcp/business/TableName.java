package io.db2imcp.business;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import java.util.Collection;
import java.util.stream.Collectors;

/** A table as a file names it, each part by its long name or its system name; or a YAML view. */
public record TableName(String library, String name) {
  /**
   * A name in a file: any letter, and three more signs, since $, # and @ read differently in
   * national CCSIDs.
   */
  public static final String PART = "[\\p{L}_@#$£§¥][\\p{L}0-9_@#$£§¥]{0,127}";

  /** A view that the YAML defines, which is in no library. */
  public static TableName ofView(String name) {
    return new TableName("", name);
  }

  public boolean isView() {
    return library.isEmpty();
  }

  public static TableName of(Table table) {
    return new TableName(table.library().name(), table.name());
  }

  /** Has the catalog find all these tables with one statement for each library. */
  public static void readAhead(Collection<TableName> names, Catalog catalog) {
    names.stream()
        .collect(
            Collectors.groupingBy(
                TableName::library, Collectors.mapping(TableName::name, Collectors.toList())))
        .forEach(catalog::readAhead);
  }

  /** Masks, {@code tables} and {@code deny} take names with {@code *}. */
  public boolean isPattern() {
    return Wildcards.isPattern(library) || Wildcards.isPattern(name);
  }

  /** As {@link #names}, where this may be a pattern. */
  public boolean matches(Table table) {
    return Wildcards.matches(name, table.name(), table.systemName())
        && Wildcards.matches(library, table.library().name(), table.library().systemName());
  }

  /** Goes by spelling, so the table counts only under the name given. */
  public boolean matches(TableName other) {
    return Wildcards.matches(name, other.name) && Wildcards.matches(library, other.library);
  }

  public boolean names(Table table) {
    return table.library().isNamed(library) && table.isNamed(name);
  }

  @Override
  public String toString() {
    return isView() ? name : library + "." + name;
  }
}
