package io.db2imcp.guard.allow;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.sql.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** What IBM ships with Db2 for i, and what each function or service can do. */
public final class IbmNames {
  /** The worst that a function or service can do. */
  public enum Effect {
    /** Computes, or reports on the system. */
    READS,
    /** A view of how objects are defined. It names the tables that a role hides. */
    DEFINITIONS,
    /** An IBM view that our lists lack. It only reads, but could count rows, past a row rule. */
    UNLISTED,
    /** Only reads, but can name or describe the objects of any library, past an allowlist. */
    NAMES,
    /** Only reads, but counts the distinct values of keys, past a mask. */
    MEASURES,
    /** Only reads, but can show data from any library, past an allowlist or a mask. */
    REACHES,
    /** Reads from the network, and changes nothing. An operator may name it in a YAML tool. */
    FETCHES,
    /** Can run a command, write, send data or open any file. */
    ACTS;

    boolean leavesDb2() {
      return this == FETCHES || this == ACTS;
    }
  }

  /** IBM's part of the default SQL path, in its order. */
  private static final List<String> PATH = List.of("QSYS", "QSYS2", "SYSPROC", "SYSIBMADM");

  /**
   * How the name starts of a journal reader that CREATE_DATA_JOURNAL_READER puts in a user library.
   */
  private static final String JOURNAL_READER = "DISPLAY_JOURNAL_";

  /** The views of QSYS2 that tell how objects are defined, and nothing of their rows. */
  private static final Set<String> DEFINITION_VIEWS =
      Names.setOf(
          "SYSCOLUMNS SYSCOLUMNS2 SYSCST SYSCSTCOL SYSFUNCS SYSINDEXES SYSKEYCST SYSKEYS"
              + " SYSPARMS SYSPROCS SYSREFCST SYSROUTINES SYSSCHEMAS SYSTABLES SYSVIEWDEP SERVICES_INFO");

  private static final Map<String, Effect> BUILT_INS = load("built-ins.properties");
  private static final Map<String, Effect> SERVICES = load("services.properties");

  private IbmNames() {}

  public static Optional<Effect> builtIn(String name) {
    return Optional.ofNullable(BUILT_INS.get(name));
  }

  /** Whether it is a built-in function that every caller may use. */
  public static boolean onlyComputes(String name) {
    return BUILT_INS.get(name) == Effect.READS;
  }

  static List<String> pureBuiltIns() {
    return BUILT_INS.keySet().stream().filter(IbmNames::onlyComputes).toList();
  }

  static Optional<Effect> service(ObjectName name) {
    return Optional.ofNullable(SERVICES.get(name.toString()));
  }

  static Effect ofTable(ObjectName name) {
    if (!Library.isIbms(name.library()) || Table.isDummy(name.library(), name.name())) {
      return Effect.READS;
    }
    boolean definitions = name.library().equals("QSYS2") && DEFINITION_VIEWS.contains(name.name());
    return service(name).orElse(definitions ? Effect.DEFINITIONS : Effect.UNLISTED);
  }

  /** The service that a function is, or that IBM generated it from. */
  static Optional<ObjectName> serviceBehind(ObjectName function) {
    return function.name().startsWith(JOURNAL_READER)
        ? Optional.of(new ObjectName("QSYS2", "DISPLAY_JOURNAL"))
        : Optional.of(function).filter(name -> service(name).isPresent());
  }

  /** Whether a view or function of IBM's can show the data of any table. */
  public static boolean reachesAnyData(ObjectName name) {
    return serviceBehind(name).flatMap(IbmNames::service).equals(Optional.of(Effect.REACHES));
  }

  /** The library in which Db2 would find an unqualified service. */
  static Optional<String> libraryOnPath(String name) {
    return PATH.stream().filter(library -> SERVICES.containsKey(library + "." + name)).findFirst();
  }

  public static boolean hasInAnyLibrary(String name, Effect effect) {
    return BUILT_INS.get(name) == effect
        || Library.IBMS.stream().anyMatch(library -> SERVICES.get(library + "." + name) == effect);
  }

  /** Whether a function of this name can act, and is not among the allowed ones. */
  public static boolean actsUnlisted(String name, List<String> allowedFunctions) {
    return hasInAnyLibrary(name, Effect.ACTS)
        && allowedFunctions.stream().noneMatch(listed -> ("." + listed).endsWith("." + name));
  }

  /** Keys are {@code EFFECT} or {@code EFFECT.LIBRARY}; values are lists of names. */
  private static Map<String, Effect> load(String resource) {
    Properties lists = new Properties();
    try (InputStream in = IbmNames.class.getResourceAsStream(resource)) {
      lists.load(Objects.requireNonNull(in, resource));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, Effect> effects = new HashMap<>();
    for (String key : lists.stringPropertyNames()) {
      String[] parts = key.split("\\.");
      for (String name : lists.getProperty(key).split("\\s+")) {
        effects.put(parts.length > 1 ? parts[1] + "." + name : name, Effect.valueOf(parts[0]));
      }
    }
    return Map.copyOf(effects);
  }
}
