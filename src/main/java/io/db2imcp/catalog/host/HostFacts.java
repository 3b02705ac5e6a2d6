package io.db2imcp.catalog.host;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** What a system says of itself, and of the job and the user profile that serve us. */
public record HostFacts(Catalog catalog) {
  /** Such as 7.5. */
  public record Release(int version, int release) {
    public boolean isBefore(Release other) {
      return version == other.version ? release < other.release : version < other.version;
    }

    @Override
    public String toString() {
      return version + "." + release;
    }
  }

  /**
   * @param fallback what stands in for a job CCSID of 65535
   */
  public record Ccsid(int job, int fallback) {}

  /** Signs on and runs the least of statements. */
  public void ping() {
    catalog.list(BoundSql.of("VALUES 1"), row -> row);
  }

  public Optional<Release> release() {
    return first(
        "SELECT OS_VERSION, OS_RELEASE FROM SYSIBMADM.ENV_SYS_INFO",
        row -> new Release(number(row, "OS_VERSION"), number(row, "OS_RELEASE")));
  }

  private static int number(Row row, String column) {
    return NumberUtils.toInt(row.text(column).strip());
  }

  public Optional<Ccsid> ccsid() {
    return first(
        """
        SELECT J.CCSID, J.DEFAULT_CCSID
        FROM TABLE(QSYS2.ACTIVE_JOB_INFO(JOB_NAME_FILTER => '*', DETAILED_INFO => 'ALL')) J""",
        row -> new Ccsid(row.integer("CCSID"), row.integer("DEFAULT_CCSID")));
  }

  /** The profile's own and its groups', such as *ALLOBJ. Empty if it may not read itself. */
  public Optional<List<String>> specialAuthorities() {
    String sql =
        """
        SELECT U.SPECIAL_AUTHORITIES FROM QSYS2.USER_INFO U WHERE U.AUTHORIZATION_NAME = USER
        UNION ALL
        SELECT U.SPECIAL_AUTHORITIES FROM QSYS2.GROUP_PROFILE_ENTRIES G
        JOIN QSYS2.USER_INFO U ON U.AUTHORIZATION_NAME = G.GROUP_PROFILE_NAME
        WHERE G.USER_PROFILE_NAME = USER""";
    List<String> lists = catalog.list(BoundSql.of(sql), row -> row.text("SPECIAL_AUTHORITIES"));
    return lists.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Pattern.compile("\\*\\w+")
                .matcher(String.join(" ", lists))
                .results()
                .map(MatchResult::group)
                .filter(name -> !name.equals("*NONE"))
                .distinct()
                .sorted()
                .toList());
  }

  private <T> Optional<T> first(String sql, Function<Row, T> mapper) {
    return catalog.list(BoundSql.of(sql), mapper).stream().findFirst();
  }
}
