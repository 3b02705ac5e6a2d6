package io.db2imcp.session;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Ddl;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.index.Indexes;
import io.db2imcp.catalog.routine.Routine;
import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The DDL of an object, if it names no library or table that is hidden from the caller. DDL cannot
 * be shown in part: a view's query, or a routine's body, is as telling as the name that it holds.
 *
 * @param orReplace whether to write CREATE OR REPLACE
 * @param warnings is told of anything that was left out
 */
public record VisibleDdl(Session session, boolean orReplace, Consumer<String> warnings) {
  private static final int MAX_OVERLOADS = 50;

  /**
   * Any name before a dot or a slash, in strings too: EXTERNAL NAME is one. Matches may overlap.
   */
  private static final Pattern QUALIFIER =
      Pattern.compile(
          "(?=(\"[^\"]{1,128}\"|(?<![\\w$#@£§\\p{L}])[\\w$#@£§\\p{L}]{1,128}+)\\s*+[./])");

  private static final Pattern NAME = Pattern.compile("\"[^\"]{1,128}\"|[\\w$#@£§\\p{L}]{1,128}");

  /** The DDL of a table, file, view or alias, whichever it is. */
  public String of(Table table) {
    String type =
        switch (table.kind()) {
          case VIEW, LOGICAL_FILE -> "VIEW";
          case ALIAS -> "ALIAS";
          default -> "TABLE";
        };
    return generate(session.catalog().required(table).library().name(), table.name(), type);
  }

  /**
   * @param library one that the caller may see
   * @param type as GENERATE_SQL takes it. A routine comes with all its overloads
   */
  public String of(String library, String typed, String type) {
    String name = VisibleCatalog.catalogName(typed);
    return switch (type) {
      case "TABLE", "VIEW" -> of(session.catalog().target(session.catalog().table(library, typed)));
      case "ALIAS" -> generate(library, session.catalog().table(library, typed).name(), type);
      case "FUNCTION", "PROCEDURE" -> ofRoutine(library, name, type);
      case "INDEX" -> ofIndex(library, typed);
      default -> generate(session.catalog().existing(library).name(), name, type);
    };
  }

  /** A keyed logical file is listed among the indexes, so it can be asked for as one. */
  private String ofIndex(String library, String typed) {
    String name = VisibleCatalog.catalogName(typed);
    Indexes indexes = new Indexes(session.unfilteredCatalog(), session.catalog().existing(library));
    return indexes
        .find(name)
        .map(index -> generate(library, index, "INDEX"))
        .or(
            () ->
                session
                    .catalog()
                    .findTable(library, typed)
                    .filter(file -> file.kind() == TableKind.LOGICAL_FILE)
                    .map(this::of))
        .orElseThrow(
            () ->
                session.rights().grant().mayHideTables()
                    // A near name could be that of an index over a hidden table.
                    ? Failure.notFound("Index %s.%s was not found.".formatted(library, name))
                    : indexes.notFound(name));
  }

  private String ofRoutine(String library, String name, String type) {
    VisibleRoutines routines = session.lists().routines(session.catalog().existing(library));
    Page<Routine> found = routines.find(name, null, type, MAX_OVERLOADS);
    if (found.rows().isEmpty()) {
      found = routines.find(null, name, type, 1);
    }
    if (found.rows().isEmpty()) {
      throw routines.notFound(name);
    }
    if (found.truncated()) {
      warnings.accept(
          "Only the first %d overloads are shown. Ask for another by its specific name."
              .formatted(MAX_OVERLOADS));
    }
    return String.join(
        "\n\n", found.map(routine -> generate(routine.library(), routine.specificName(), type)));
  }

  private String generate(String library, String name, String type) {
    String subject = library + "." + name;
    String ddl =
        new Ddl(orReplace, true).generate(session.unfilteredCatalog(), library, name, type);
    if (ddl.isEmpty()) {
      throw Failure.notFound("Db2 generated no DDL for %s %s.".formatted(type, subject));
    }
    if (!namesHiddenLibrary(ddl) && !namesHiddenTable(ddl, library)) {
      return ddl;
    }
    if (type.equals("TABLE")) {
      String bare =
          new Ddl(orReplace, false).generate(session.unfilteredCatalog(), library, name, type);
      // Without its constraints and triggers, a table's DDL names no other table.
      if (!namesHiddenLibrary(bare)) {
        warnings.accept(
            "Constraints and triggers are left out: one of them names a %s that you may not see."
                .formatted(namesHiddenLibrary(ddl) ? "library" : "table"));
        return bare;
      }
    }
    throw namesHiddenLibrary(ddl)
        ? session.rights().refusal("A library that the DDL of " + subject + " names")
        : VisibleCatalog.notGranted("A table that the DDL of " + subject + " names");
  }

  /**
   * Any name in the text counts, if the object's library or another that it names has such a table.
   */
  private boolean namesHiddenTable(String ddl, String library) {
    if (!session.rights().grant().mayHideTables()) {
      return false;
    }
    Set<String> names =
        NAME.matcher(unbroken(ddl))
            .results()
            .map(match -> catalogName(match.group()))
            .collect(Collectors.toSet());
    Catalog catalog = session.unfilteredCatalog().fresh();
    List<TableName> tables =
        new Listings(catalog)
            .libraries().stream()
                .filter(
                    named ->
                        named.isNamed(library)
                            || names.contains(named.name())
                            || names.contains(named.systemName()))
                .filter(named -> !Library.isIbms(named.name()) && session.rights().allows(named))
                .flatMap(
                    named ->
                        catalog.tableSpellings(named.name()).stream()
                            .filter(names::contains)
                            .map(name -> new TableName(named.name(), name)))
                .toList();
    return !session.catalog().sight().visible(tables).containsAll(tables);
  }

  /** A source line has a fixed width, and may end in the middle of a name. */
  private static String unbroken(String ddl) {
    return ddl + "\n" + ddl.replace("\n", "");
  }

  private static String catalogName(String written) {
    return written.startsWith("\"") ? Names.unquote(written) : Names.fold(written);
  }

  private boolean namesHiddenLibrary(String ddl) {
    if (!session.rights().hasAllowlist()) {
      return false;
    }
    // IBM's libraries are on every system, so their names give nothing away.
    Set<String> qualifiers =
        QUALIFIER
            .matcher(unbroken(ddl))
            .results()
            .map(match -> match.group(1))
            .map(VisibleDdl::catalogName)
            .filter(name -> !Library.isIbms(name))
            .collect(Collectors.toSet());
    return new Listings(session.unfilteredCatalog().fresh())
        .libraries().stream()
            .filter(library -> !session.rights().allows(library))
            .anyMatch(
                library ->
                    qualifiers.contains(library.name())
                        || qualifiers.contains(library.systemName()));
  }
}
