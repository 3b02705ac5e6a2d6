package io.db2imcp.tools.request;

import io.db2imcp.catalog.Table;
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

/**
 * The libraries that an operator's statement names, found without asking a system.
 *
 * @param usesDefault whether it also names a table without its library
 */
public record NamedLibraries(Set<String> libraries, boolean usesDefault) {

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
    boolean usesDefault = false;
    for (Reference reference : references) {
      Name name = reference.name();
      if (!name.isQualified()) {
        usesDefault |= reference.kind() == Reference.Kind.TABLE;
      } else if (reference.kind() != Reference.Kind.COLUMN
          && !Table.isDummy(name.parts().get(0), name.last())) {
        libraries.add(name.parts().get(0));
      }
    }
    return Optional.of(new NamedLibraries(Set.copyOf(libraries), usesDefault));
  }
}
