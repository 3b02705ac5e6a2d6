package io.db2imcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Grant;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.history.JournalRead;
import io.db2imcp.catalog.program.SourceFile;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.StatementRunner;
import io.db2imcp.session.Session;
import io.db2imcp.session.Sessions;
import io.db2imcp.systems.Db2Client;
import io.db2imcp.systems.connection.ConnectionSource;
import io.db2imcp.systems.connection.DataSources;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.tools.registry.ToolRegistry;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** No tool can reach a system past the guard and the masks, or read the catalog unfiltered. */
class GuardBypassTest {
  private static final String VOCABULARIES = "tools\\.(db2i|ibmi)\\..*";

  /**
   * A way to a system.
   *
   * @param members the methods that lead there, as a pattern
   * @param users the classes that may use them, as a pattern under io.db2imcp
   */
  private record Access(Class<?> type, String members, String users) {
    boolean isUsedBy(JavaCodeUnitAccess<?> use) {
      AccessTarget.CodeUnitAccessTarget target = use.getTarget();
      boolean passesIt =
          Stream.concat(
                  Stream.of(target.getRawReturnType()), target.getRawParameterTypes().stream())
              .anyMatch(passed -> passed.isEquivalentTo(type));
      return (target.getOwner().isAssignableTo(type) && target.getName().matches(members))
          || (passesIt && members.equals(".*"));
    }
  }

  private static final String NOT_A_TOOL = "(?!" + VOCABULARIES + ").*";

  private static final List<Access> WAYS =
      List.of(
          new Access(DataSource.class, ".*", "systems\\..*"),
          new Access(ConnectionSource.class, ".*", "systems\\..*"),
          new Access(
              Db2Client.class,
              ".*",
              "systems\\..*|catalog.Catalog(Cache)?|session.Sessions|query.StatementRunner"),
          new Access(JournalRead.class, ".*", "catalog\\.history\\..*|history.JournalHistory"),
          new Access(Catalog.class, "list|listBetween|cached", "catalog\\..*"),
          new Access(SourceFile.class, "of", "catalog\\..*|impact.Sources"),
          new Access(Select.class, ".*", "catalog\\..*"),
          new Access(StatementRunner.class, ".*", "query.(Queries|StatementRunner)"),
          new Access(Catalog.class, ".*", "(?!tools\\.).*"),
          new Access(Sessions.class, ".*", NOT_A_TOOL),
          new Access(ToolRegistry.class, ".*", NOT_A_TOOL));

  private static List<String> bypasses(JavaClass type, String name) {
    return type.getCodeUnitAccessesFromSelf().stream()
        .filter(
            use -> WAYS.stream().anyMatch(way -> way.isUsedBy(use) && !name.matches(way.users())))
        .map(use -> name + "#" + use.getOrigin().getName())
        .toList();
  }

  @Test
  void noClassOfTheProductBypassesTheGuard() {
    assertThat(
            new ClassFileImporter()
                .importPath("target/classes").stream()
                    .flatMap(
                        type ->
                            bypasses(
                                type,
                                type.getName().replace("io.db2imcp.", "").replaceAll("\\$.*", ""))
                                .stream()))
        .isEmpty();
  }

  @Test
  void eachBypassOfACarelessToolIsFound() {
    assertThat(
            bypasses(
                new ClassFileImporter().importClass(CarelessTool.class), "tools.db2i.CarelessTool"))
        .map(found -> found.substring(found.indexOf('#') + 1))
        .containsOnly(
            "ownClient",
            "catalogStatement",
            "unfilteredList",
            "catalogOfARecord",
            "ownConnection",
            "widerRights");
  }

  private static final class CarelessTool {
    Object ownClient(Session session) {
      return session.system().client(session.identity(), session.cancellation());
    }

    Object catalogStatement(Session session) {
      return session
          .unfilteredCatalog()
          .list(BoundSql.of("SELECT * FROM PAYROLL.EMPLOYEES"), row -> row);
    }

    Object unfilteredList(Session session) {
      return new Listings(session.unfilteredCatalog()).libraries();
    }

    Object catalogOfARecord(Session session, Table table) {
      return new Listings(session.catalog().layout(table).catalog()).libraries();
    }

    Object ownConnection(DataSources all) throws SQLException {
      return all.byName().get("demo").getConnection();
    }

    Object widerRights(Sessions sessions, Session own) {
      return sessions.open(
          own.caller(), Grant.NO_POLICY, null, Definitions.NONE, own.facts(), own.cancellation());
    }

    Object guarded(Queries queries, Session session) {
      return queries.collect(session, SubmittedSql.byCaller("VALUES 1"), 1);
    }
  }
}
