package io.db2imcp.guard.allow;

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
import java.util.stream.Stream;

/** What IBM ships with Db2 for i, and what each function or service can do. */
public final class IbmNames {
  /** The worst that a function or service can do. */
  public enum Effect {
    /** Computes, or reports on the system. */
    READS,
    /** An IBM view that our lists lack. It only reads, but could count rows, past a row rule. */
    UNLISTED,
    /** Only reads, but can name or describe the objects of any library, past an allowlist. */
    NAMES,
    /** Only reads, but counts the distinct values of keys, past a mask. */
    MEASURES,
    /** Only reads, but can show data from any library, past an allowlist or a mask. */
    REACHES,
    /** Can run a command, write, use the network or open any file. */
    ACTS
  }

  /** IBM's part of the default SQL path, in its order. */
  private static final List<String> PATH = List.of("QSYS", "QSYS2", "SYSPROC", "SYSIBMADM");

  private static final Set<String> OFF_PATH = Set.of("SYSTOOLS", "SYSIBM", "SYSFUN", "DB2MQ");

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

  static List<String> pureBuiltIns() {
    return BUILT_INS.keySet().stream().filter(name -> BUILT_INS.get(name) == Effect.READS).toList();
  }

  static Optional<Effect> service(ObjectName name) {
    return Optional.ofNullable(SERVICES.get(name.toString()));
  }

  static Effect ofTable(ObjectName name) {
    boolean harmless =
        !isLibrary(name.library())
            || Table.isDummy(name.library(), name.name())
            || (name.library().equals("QSYS2") && DEFINITION_VIEWS.contains(name.name()));
    return service(name).orElse(harmless ? Effect.READS : Effect.UNLISTED);
  }

  /** The library in which Db2 would find an unqualified service. */
  static Optional<String> libraryOnPath(String name) {
    return PATH.stream().filter(library -> SERVICES.containsKey(library + "." + name)).findFirst();
  }

  public static boolean actsInAnyLibrary(String name) {
    return BUILT_INS.get(name) == Effect.ACTS
        || Stream.concat(PATH.stream(), OFF_PATH.stream())
            .anyMatch(library -> SERVICES.get(library + "." + name) == Effect.ACTS);
  }

  public static boolean isLibrary(String library) {
    return PATH.contains(library) || OFF_PATH.contains(library);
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
