package io.db2imcp.hostserver;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The only changes made to SQL: the statements that jt400 sends unasked, a test's own rules, and
 * the counts of wrong passwords, which the backend cannot know.
 */
final class Rewrites {
  private static final String COUNT = "SIGN_ON_ATTEMPTS_NOT_VALID";

  record Rule(Pattern pattern, String replacement) {}

  private final List<Rule> rules = new ArrayList<>();
  private final Supplier<Map<String, Integer>> wrongPasswords;

  Rewrites(List<Rule> ownRules, Connection backend) throws SQLException {
    wrongPasswords = Map::of;
    replaceWhole("SELECT OS_VERSION,OS_RELEASE FROM SYSIBMADM\\.ENVSYSINFO", "VALUES ('7', '5')");
    if (backend.getMetaData().getDatabaseProductName().equals("H2")) {
      replaceWhole("SELECT CURRENT SCHEMA FROM SYSIBM[./]SYSDUMMY1", "VALUES CURRENT_SCHEMA");
      replaceWhole("SET CURRENT SCHEMA \\?", "SET SCHEMA ?");
      replaceWhole("SET CURRENT SCHEMA DEFAULT", "SET SCHEMA \"" + backend.getSchema() + '"');
    }
    rules.addAll(ownRules);
  }

  private Rewrites(Rewrites shared, Supplier<Map<String, Integer>> wrongPasswords) {
    rules.addAll(shared.rules);
    this.wrongPasswords = wrongPasswords;
  }

  /** For one job, with the counts that its profile may see. They are read at each prepare. */
  Rewrites showing(Supplier<Map<String, Integer>> counts) {
    return new Rewrites(this, counts);
  }

  private String withWrongPasswords(String sql) {
    String rows =
        wrongPasswords.get().entrySet().stream()
            .map(
                count ->
                    "(CAST('%s' AS VARCHAR(10)), %d)".formatted(count.getKey(), count.getValue()))
            .collect(Collectors.joining(", "));
    return sql.replace(
        "QSYS2.USER_INFO", "(VALUES %s) U (AUTHORIZATION_NAME, %s)".formatted(rows, COUNT));
  }

  String apply(String sql) {
    String rewritten = sql.startsWith("SELECT " + COUNT + " FROM ") ? withWrongPasswords(sql) : sql;
    for (Rule rule : rules) {
      rewritten = rule.pattern().matcher(rewritten).replaceAll(rule.replacement());
    }
    return rewritten;
  }

  private void replaceWhole(String regex, String replacement) {
    rules.add(
        new Rule(Pattern.compile("^" + regex + "\\s*$"), Matcher.quoteReplacement(replacement)));
  }
}
