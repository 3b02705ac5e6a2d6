package io.db2imcp.tools.db2i.prompt;

import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import io.db2imcp.tools.content.Completer;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import io.db2imcp.tools.db2i.catalog.GetObjectDdl;
import io.db2imcp.tools.request.GrantedTools;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Completes the names of libraries and tables on the default system. */
@Dependent
record NameCompleter(NameLists lists) implements Completer {
  @Inject
  NameCompleter {}

  @Override
  public List<String> values(
      String argument, String typed, Map<String, String> chosen, GrantedTools granted) {
    String schema = chosen.getOrDefault("schema", "");
    List<String> names =
        switch (argument) {
          case "schema" -> names("libraries", granted, session -> session.lists().libraryNames());
          case "table" ->
              schema.length() > Docs.NAME
                  ? List.of()
                  : names(
                      "tables of " + schema,
                      granted,
                      session -> session.lists().tableNames(session.catalog().library(schema)));
          default -> List.of();
        };
    String prefix = Names.fold(typed.strip());
    return names.stream().filter(name -> Names.fold(name).startsWith(prefix)).toList();
  }

  /** Every prompt and template that takes these arguments needs one of the two tools. */
  private List<String> names(
      String list, GrantedTools granted, Function<Session, List<String>> fetch) {
    return granted
        .find(DescribeTable.NAME)
        .or(() -> granted.find(GetObjectDdl.NAME))
        .map(tool -> lists.get(list, granted, () -> fetch.apply(granted.open(tool, null))))
        .orElse(List.of());
  }
}
