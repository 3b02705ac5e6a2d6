package io.db2imcp.session;

import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import java.util.Collection;
import java.util.List;

/** Finds the files under logical files, hidden ones too. */
public final class PhysicalFiles {
  private final Dependencies dependencies;

  public PhysicalFiles(Session session) {
    dependencies = new Dependencies(session.unfilteredCatalog(), List.of());
  }

  /** None for anything but a logical file, and where the system does not tell. */
  public List<Table> under(Table table) {
    return under(List.of(table));
  }

  /** The same for many tables, in a few statements. */
  public List<Table> under(Collection<Table> tables) {
    List<Table> logical =
        tables.stream().filter(table -> table.kind() == TableKind.LOGICAL_FILE).toList();
    try {
      dependencies.readAhead(logical);
      return logical.stream()
          .flatMap(file -> Dependencies.tablesAmong(dependencies.of(file)))
          .toList();
    } catch (Failure failure) {
      if (!isUntold(failure)) {
        throw failure;
      }
      return List.of();
    }
  }

  /** Whether the catalog lacks a view or refuses it, as opposed to a system in trouble. */
  public static boolean isUntold(Failure failure) {
    Db2Diagnosis db2 = failure.diagnosis();
    return db2 != null && db2.isSyntaxOrAccessError();
  }
}
