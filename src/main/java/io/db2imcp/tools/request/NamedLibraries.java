package io.db2imcp.tools.request;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The libraries, tables and functions that an operator's statement names, found without asking a
 * system.
 *
 * @param tables a table that is written without its library has an empty one
 * @param functions the parts of each name, for all but the built-in functions that only compute
 */
public record NamedLibraries(
    Set<String> libraries, Set<TableName> tables, Set<List<String>> functions) {
  public static final NamedLibraries NONE = new NamedLibraries(Set.of(), Set.of(), Set.of());

  /**
   * The tables, where those without a library are in the given one. They are left out if it is
   * null.
   */
  public List<TableName> tablesIn(@Nullable String byDefault) {
    return tables.stream()
        .flatMap(
            table ->
                table.library().isEmpty()
                    ? Stream.ofNullable(byDefault)
                        .map(library -> new TableName(library, table.name()))
                    : Stream.of(table))
        .toList();
  }

  /** Empty if the statement cannot be read, and so cannot run under a policy. */
  public static Optional<NamedLibraries> in(String sql) {
    List<Reference> references;
    try {
      references =
          QueryParser.parseQueryOrChange(Placeholder.replace(sql, placeholder -> "?")).references();
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      return Optional.empty();
    }
    Set<String> libraries = new HashSet<>();
    Set<TableName> tables = new HashSet<>();
    Set<List<String>> functions = new HashSet<>();
    for (Reference reference : references) {
      Name name = reference.name();
      String library = name.isQualified() ? name.parts().get(0) : "";
      if (reference.kind() == Reference.Kind.COLUMN || Table.isDummy(library, name.last())) {
        continue;
      }
      if (name.isQualified()) {
        libraries.add(library);
      }
      if (reference.kind() == Reference.Kind.TABLE) {
        tables.add(new TableName(library, name.last()));
      }
      if (reference.kind() == Reference.Kind.FUNCTION
          && (name.isQualified() || !IbmNames.onlyComputes(name.last()))) {
        functions.add(name.parts());
      }
    }
    return Optional.of(
        new NamedLibraries(Set.copyOf(libraries), Set.copyOf(tables), Set.copyOf(functions)));
  }
}
