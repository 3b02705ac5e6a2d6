package io.db2imcp;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.intercept.Gateway;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

  /** From the top. A package imports only from rows below its own. */
  private static final List<String> ROWS =
      List.of(
          "mcp web cli",
          "cli.command",
          "launcher",
          "launcher.tls",
          "launcher.connection",
          "admin",
          "tools.db2i tools.ibmi",
          "tools",
          "definitions",
          "search",
          "history impact export semantics signin",
          "query",
          "guard",
          "guard.row guard.mask",
          "guard.dependents",
          "guard.resolve guard.allow",
          "guard.statement",
          "session",
          "audit",
          "access",
          "business",
          "catalog monitoring",
          "systems",
          "config",
          "sql",
          "failure json limit scheduling ui");

  @Test
  void packagesImportOnlyFromBelow() {
    Stream<String> upward =
        CLASSES.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(
                use ->
                    use.getTargetClass().getBaseComponentType().getName().startsWith("io.db2imcp."))
            .filter(use -> !mayUse(layer(use.getOriginClass()), layer(use.getTargetClass())))
            .map(Object::toString);
    assertThat(upward).isEmpty();
  }

  @Test
  void noTwoPackagesDependOnEachOther() {
    slices().matching("io.db2imcp.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  private static boolean mayUse(String from, String to) {
    return from.equals(to) || row(from) < row(to);
  }

  private static String layer(JavaClass type) {
    String name = type.getBaseComponentType().getPackageName() + ".";
    return ROWS.stream()
        .flatMap(row -> Arrays.stream(row.split(" ")))
        .filter(layer -> name.startsWith("io.db2imcp." + layer + "."))
        .max(Comparator.comparingInt(String::length))
        .orElseThrow(() -> new AssertionError(name + " is in no row"));
  }

  private static int row(String layer) {
    return ROWS.stream().map(row -> List.of(row.split(" ")).contains(layer)).toList().indexOf(true);
  }

  @Test
  void noToolIsCalledExceptThroughTheInterceptedGateway() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Gateway.class)
        .and()
        .areNotAssignableTo(Tool.class)
        .should()
        .callMethodWhere(target(name("call")).and(target(owner(assignableTo(Tool.class)))))
        .check(CLASSES);
  }

  @Test
  void onlyMcpKnowsTheSdkAndOnlySystemsUsesConnections() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.db2imcp.mcp..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.modelcontextprotocol..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("io.db2imcp.systems..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.sql\\.(Connection|DriverManager)")
        .check(CLASSES);
  }
}
