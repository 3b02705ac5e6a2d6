package io.db2imcp.impact;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.catalog.index.KeyedIndexes;
import io.db2imcp.catalog.program.Trigger;
import io.db2imcp.catalog.routine.Functions;
import io.db2imcp.impact.Finding.FieldUse;
import io.db2imcp.impact.ProgramSearch.FileName;
import io.db2imcp.impact.Use.User;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides whether the objects of the catalog name one field. It serves one analysis. */
final class FieldSearch {
  private final Catalog catalog;
  private final List<String> names;
  private final Gaps gaps;
  private final List<List<String>> triggers;
  private final List<List<String>> indexes;

  /** The dependent files that have a field of this name, as LIBRARY.NAME. */
  private final Set<String> passingItOn;

  /**
   * @param names the field's long and system name
   * @param files the table, and then the files over it
   */
  FieldSearch(Catalog catalog, Table table, List<String> names, List<FileName> files, Gaps gaps) {
    this.catalog = catalog;
    this.names = names;
    this.gaps = gaps;
    triggers =
        gaps.attempt("The fields of triggers", "", () -> Trigger.naming(catalog, table, names))
            .orElse(List.of());
    indexes = KeyedIndexes.withKey(catalog, table, names);
    files.stream()
        .collect(
            Collectors.groupingBy(
                file -> file.library().name(),
                Collectors.mapping(FileName::name, Collectors.toList())))
        .forEach(catalog::readAhead);
    List<Table> tables =
        files.stream()
            .flatMap(file -> catalog.table(file.library().name(), file.name()).stream())
            .toList();
    Set<Table> having = new ManyColumns(catalog, tables).named(names).keySet();
    passingItOn =
        tables.stream()
            .filter(file -> having.contains(file) || file.standsFor(table))
            .map(Table::qualifiedName)
            .collect(Collectors.toSet());
  }

  /** Whether the field has its own name in each file that these uses go through. */
  boolean keepsItsName(List<Use> uses) {
    return uses.stream().map(Use::through).filter(Objects::nonNull).allMatch(passingItOn::contains);
  }

  /** For an object that is no program. */
  FieldUse of(User user, List<Use> uses) {
    FieldUse found =
        gaps.attempt(
                "The definition of %s.%s".formatted(user.library(), user.name()),
                "",
                () -> look(user))
            .orElse(FieldUse.UNKNOWN);
    return found == FieldUse.NOT_NAMED && !keepsItsName(uses) ? FieldUse.UNKNOWN : found;
  }

  private FieldUse look(User user) {
    List<String> key = List.of(user.library(), user.name());
    return switch (user.type()) {
      case Dependents.TRIGGER -> triggers.contains(key) ? FieldUse.NAMED : FieldUse.UNKNOWN;
      // An index can also have the field in an expression, or in its condition.
      case "INDEX" -> indexes.contains(key) ? FieldUse.NAMED : FieldUse.UNKNOWN;
      case "FUNCTION", "PROCEDURE" -> {
        Library library = catalog.library(user.library());
        yield inSql(
            StoredSql.bodiesOf(
                catalog, library, Functions.routinesNamed(catalog, library, user.name())));
      }
      case "VIEW", "MATERIALIZED QUERY TABLE" ->
          inSql(
              catalog
                  .table(user.library(), user.name())
                  .flatMap(view -> StoredSql.queryOf(catalog, view))
                  .stream()
                  .toList());
      // A logical file without a field of this name may have renamed it.
      default ->
          passingItOn.contains(user.library() + "." + user.name())
              ? FieldUse.INCLUDED
              : FieldUse.UNKNOWN;
    };
  }

  private FieldUse inSql(List<String> texts) {
    boolean whole = !texts.isEmpty() && !texts.contains("");
    for (String text : texts) {
      try {
        List<Token> tokens = Lexer.tokens(text);
        if (tokens.stream()
            .skip(1)
            .anyMatch(token -> token.isName() && names.contains(token.name()))) {
          return FieldUse.NAMED;
        }
        whole &= !Token.haveStar(tokens);
      } catch (SqlSyntaxException e) {
        whole = false;
      }
    }
    return whole ? FieldUse.NOT_NAMED : FieldUse.UNKNOWN;
  }
}
