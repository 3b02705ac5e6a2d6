package io.db2imcp.guard;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.Dependencies.Base;
import io.db2imcp.guard.Lineage.OutputColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows masked tables into whatever is built on them, for one statement. It starts from the
 * object that the statement names and works down. What it cannot follow, it refuses. Its reasons
 * never name what lies underneath, which may be outside the caller's libraries.
 */
final class Protection {
  private static final Shield UNTRACEABLE =
      Shield.refusing(
          "is built on masked columns in a way that cannot be followed: query the tables under it");

  /** Analyses the query of a view. */
  interface Definitions {
    /** Empty if the query breaks a rule, the masks' included, or cannot be read. */
    Optional<Lineage> trace(String query, @Nullable String defaultLibrary, Protection protection);
  }

  private final DeclaredMasks declared;
  private final Catalog catalog;
  private final Definitions definitions;
  private final Dependents dependents;
  private final Map<Table, Shield> shields = new HashMap<>();

  Protection(DeclaredMasks declared, Catalog catalog, Definitions definitions) {
    this.declared = declared;
    this.catalog = catalog;
    this.definitions = definitions;
    this.dependents = new Dependents(catalog, declared::tables, table -> of(table).hidesAnything());
  }

  Shield of(Table table) {
    if (declared.isEmpty()) {
      return Shield.NONE;
    }
    // The first value stands only if the table turns out to be built on itself.
    Shield shield = shields.putIfAbsent(table, UNTRACEABLE);
    if (shield == null) {
      shield = declared.on(table).and(inherited(table));
      shields.put(table, shield);
    }
    return shield;
  }

  boolean routineReadsHidden(ObjectName routine) {
    return !declared.isEmpty() && dependents.routineReadsProtected(routine);
  }

  boolean variableReadsHidden(ObjectName variable) {
    return dependents.variableReadsProtected(variable);
  }

  private Shield inherited(Table table) {
    if (IbmNames.isLibrary(table.library().name())) {
      return Shield.NONE; // IBM's views are judged by name, in ServiceRules.
    }
    return switch (table.kind().code()) {
      case "V" -> ofView(table);
      case "L" -> ofLogicalFile(table);
      case "M" -> dependents.summarisesProtected(table) ? UNTRACEABLE : Shield.NONE;
      default -> byColumnName(table, dependents.tablesWithHistoryIn(table));
    };
  }

  private Shield ofView(Table view) {
    if (!dependents.viewReadsProtected(view)) {
      return Shield.NONE;
    }
    List<Base> bases = Dependencies.ofView(catalog, view);
    if (bases.isEmpty()) {
      return UNTRACEABLE;
    }
    return Dependencies.viewDefinition(catalog, view)
        .flatMap(query -> definitions.trace(query, Dependents.onlyLibrary(bases), this))
        .filter(query -> query.references().stream().anyMatch(r -> of(r.table()).hidesAnything()))
        .map(query -> passedThrough(query.outputs(), catalog.columns(view)))
        .orElse(UNTRACEABLE);
  }

  private Shield passedThrough(List<Lineage.Output> outputs, List<Column> columns) {
    if (outputs.size() != columns.size()) {
      return UNTRACEABLE;
    }
    Shield shield = Shield.NONE;
    for (int i = 0; i < columns.size(); i++) {
      if (!(outputs.get(i) instanceof OutputColumn output)) {
        return UNTRACEABLE;
      }
      Mask.Rule rule = ruleOf(output.source());
      shield = rule == null ? shield : shield.masking(columns.get(i), rule);
    }
    return shield;
  }

  Mask.@Nullable Rule ruleOf(Lineage.@Nullable TableColumn source) {
    return source == null ? null : of(source.table()).masked().get(source.column());
  }

  private Shield ofLogicalFile(Table file) {
    List<Table> bases = dependents.physicalFilesOf(file);
    // The catalog does not say which fields the select and omit rules test.
    return !bases.isEmpty() && Dependencies.selectsOrOmits(catalog, file)
        ? UNTRACEABLE
        : byColumnName(file, bases);
  }

  /** DDS can rename, cut and join fields, so one that no base has could hold anything. */
  private Shield byColumnName(Table table, List<Table> bases) {
    if (bases.stream().anyMatch(base -> of(base).refusal() != null)) {
      return UNTRACEABLE;
    }
    Shield shield = Shield.NONE;
    for (Column column : bases.isEmpty() ? List.<Column>of() : catalog.columns(table)) {
      List<Lineage.TableColumn> sources = sameFields(column, bases);
      if (sources.isEmpty()) {
        shield = shield.masking(column, Mask.Rule.REDACT);
      }
      for (Lineage.TableColumn source : sources) {
        Mask.Rule rule = ruleOf(source);
        shield = rule == null ? shield : shield.masking(column, rule);
      }
    }
    return shield;
  }

  /** What a logical file's field is in the protected physical files under it. */
  List<Lineage.TableColumn> fieldsUnder(Lineage.TableColumn field) {
    return sameFields(field.column(), dependents.physicalFilesOf(field.table()));
  }

  private List<Lineage.TableColumn> sameFields(Column column, List<Table> bases) {
    return bases.stream()
        .flatMap(
            base ->
                catalog.columns(base).stream()
                    .filter(candidate -> Dependents.isSameField(candidate, column))
                    .map(candidate -> new Lineage.TableColumn(base, candidate)))
        .toList();
  }
}
