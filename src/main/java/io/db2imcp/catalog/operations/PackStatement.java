package io.db2imcp.catalog.operations;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.sql.Token;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One query of a {@link PackTool}. A row that has the column WARNING is a warning, and not data.
 *
 * @param subject what it reads, as the start of a sentence
 * @param needs what to do if it fails
 * @param whenEmpty what it means that there are no rows
 * @param quoting the columns of IBM's services that can quote, count or name business data
 * @param programs the result columns that hold LIBRARY/PROGRAM
 */
public record PackStatement(
    String subject,
    String needs,
    String whenEmpty,
    List<String> quoting,
    List<String> programs,
    String sql) {

  /**
   * A column of one of IBM's services.
   *
   * @param written as the statement has it, such as J.JOB_NAME
   * @param service such as QSYS2.ACTIVE_JOB_INFO
   */
  public record ServiceColumn(String written, String service, String name) {}

  /** Those that the statement names. */
  public List<ServiceColumn> columns() {
    List<Token> tokens = Lexer.tokens(sql);
    Map<String, String> services = new HashMap<>();
    String unnamed = "";
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is("QSYS2")) {
        unnamed = "QSYS2." + tokens.get(i + 2).name();
      } else if (!unnamed.isEmpty() && token.isName() && token.name().length() == 1) {
        services.put(token.name(), unnamed);
        unnamed = "";
      }
    }
    Map<String, ServiceColumn> columns = new LinkedHashMap<>();
    for (int i = 0; i + 2 < tokens.size(); i++) {
      String service = services.get(tokens.get(i).text());
      if (service != null && tokens.get(i + 1).is(".")) {
        String name = tokens.get(i + 2).name();
        String written = tokens.get(i).text() + "." + name;
        columns.put(written, new ServiceColumn(written, service, name));
      }
    }
    return List.copyOf(columns.values());
  }

  /**
   * @param opens whether the caller may read all that a service shows
   */
  public List<ServiceColumn> withheld(Predicate<String> opens) {
    return columns().stream()
        .filter(column -> quoting.contains(column.written()) && !opens.test(column.service()))
        .toList();
  }

  /**
   * @param withheld these are replaced by nulls, so that they never leave the host
   */
  public List<Row> read(
      Catalog catalog, Map<String, Object> values, List<ServiceColumn> withheld, int most) {
    String text = sql.strip();
    for (ServiceColumn column : withheld) {
      text = text.replaceAll(Pattern.quote(column.written()) + "\\b", "CAST(NULL AS VARCHAR(1))");
    }
    List<Object> bound = new ArrayList<>();
    text =
        Placeholder.replace(
            text,
            placeholder -> {
              bound.add(Objects.requireNonNull(values.get(placeholder.name()), placeholder.name()));
              return "?";
            });
    return catalog.list(
        new BoundSql(text + " FETCH FIRST " + most + " ROWS ONLY", bound), row -> row);
  }
}
