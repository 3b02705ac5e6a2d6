package io.db2imcp.config.names;

import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Keeps a setting from being ignored in silence because of how its name is written. */
public final class SettingNames {
  private static final Pattern OF_A_SYSTEM =
      Pattern.compile("DB2I_SYSTEM_.+?_(ALLOW.*|QUERY_.*|MAX_.*|[^_]+)");

  /** It is hard to remember which of these a name starts with. */
  private static final Pattern OWN_PREFIX = Pattern.compile("^(MCP|DB2I?|IBMI|QUERY)_");

  private static final Pattern FILE_SUFFIX = Pattern.compile("_(FILE|PATH)$");
  private static final int LONG_NAME = 14;

  private SettingNames() {}

  /**
   * A new map that also has each setting under its proper name. The written names stay, since a
   * YAML file may use them as variables.
   */
  public static Map<String, String> withProperNames(Map<String, String> given) {
    Map<String, String> all = new HashMap<>(given);
    new TreeMap<>(given)
        .forEach(
            (written, value) ->
                properName(written)
                    .filter(proper -> !isIgnored(written, proper))
                    .ifPresent(
                        proper ->
                            all.merge(
                                proper, value, (first, other) -> first.isBlank() ? other : first)));
    return all;
  }

  private static Optional<String> properName(String written) {
    if (KnownSettings.ALL.contains(written)) {
      return Optional.of(written);
    }
    String folded = SettingSource.asVariable(written);
    String general = general(folded);
    return KnownSettings.ALL.stream()
        .filter(known -> known.equalsIgnoreCase(general))
        .findFirst()
        .map(known -> known.startsWith(KnownSettings.OF_A_SYSTEM) ? folded : known);
  }

  private static boolean isIgnored(String written, String proper) {
    return KnownSettings.OPENING.contains(proper)
        && !written.equals(proper)
        && !written.equals(SettingSource.dotted(proper));
  }

  /**
   * A warning for each name that is nearly a setting's, and so has no effect.
   *
   * @param given as {@link #withProperNames} returns them
   * @throws SettingException if that setting restricts access, and is not set
   */
  public static List<String> review(Map<String, String> given) {
    SettingSource source = SettingSource.of(given);
    List<String> warnings = new ArrayList<>();
    Set<String> reviewed =
        new HashSet<>(); // MicroProfile Config lists each variable in two spellings.
    new TreeMap<>(given)
        .forEach(
            (written, value) -> {
              Optional<String> proper = properName(written);
              if (value.isBlank()) {
                return;
              }
              if (proper.isEmpty() && reviewed.add(SettingSource.asVariable(written))) {
                nearMiss(written, source).ifPresent(warnings::add);
              } else if (proper.isPresent()
                  && isIgnored(written, proper.get())
                  && source.raw(proper.get()).isEmpty()) {
                warnings.add(
                    "%s has no effect. A setting that can allow more must be written exactly: %s."
                        .formatted(written, proper.get()));
              }
            });
    return warnings;
  }

  /**
   * A warning for each setting of a system that does not exist. Several servers may share one file,
   * so it stops no start.
   */
  public static List<String> reviewSystems(Map<String, String> given, Collection<String> systems) {
    return given.keySet().stream()
        .filter(name -> StringUtils.isNotBlank(given.get(name)))
        .map(SettingSource::asVariable)
        .distinct()
        .sorted()
        .filter(
            name ->
                OF_A_SYSTEM.matcher(name).matches() && KnownSettings.ALL.contains(general(name)))
        .filter(
            name ->
                systems.stream()
                    .noneMatch(
                        system ->
                            name.startsWith(
                                SettingSource.asVariable(SystemSettings.prefix(system)))))
        .map(
            name ->
                "%s has no effect, since it names no system. The systems are: %s."
                    .formatted(name, String.join(", ", systems)))
        .toList();
  }

  private static Optional<String> nearMiss(String written, SettingSource source) {
    String name = general(SettingSource.asVariable(written));
    Optional<String> near =
        KnownSettings.ALL.stream()
            .filter(known -> distance(name, SettingSource.asVariable(known)) >= 0)
            .min(Comparator.comparingInt(known -> distance(name, SettingSource.asVariable(known))));
    if (near.filter(KnownSettings.RESTRICTING::contains)
        .filter(meant -> source.raw(meant).isEmpty())
        .isPresent()) {
      throw new SettingException(
          written,
          "is not a setting, and ignoring it would leave more open than you meant. Did you mean "
              + near.get()
              + "?");
    }
    // Without our prefix the name may well be another program's, so it never stops the start.
    return near.or(
            () ->
                KnownSettings.RESTRICTING.stream()
                    .filter(known -> stem(known).equals(name))
                    .findFirst())
        .map(
            meant ->
                "%s is not a setting, and has no effect. Did you mean %s?"
                    .formatted(written, meant));
  }

  /** The number of slips between two names, or -1 if they are too far apart. */
  private static int distance(String name, String known) {
    int tolerance = known.length() < LONG_NAME ? 1 : 2;
    int edits =
        new LevenshteinDistance(tolerance).apply(name.replace("_", ""), known.replace("_", ""));
    if (edits >= 0) {
      return edits;
    }
    boolean sameStem =
        OWN_PREFIX.matcher(name).find()
            && KnownSettings.RESTRICTING.contains(known)
            && stem(name).equals(stem(known));
    return sameStem || isTransposition(name, known) ? tolerance + 1 : -1;
  }

  private static boolean isTransposition(String name, String known) {
    int at = StringUtils.indexOfDifference(name, known);
    return name.length() == known.length()
        && at >= 0
        && at + 1 < name.length()
        && known.equals(
            name.substring(0, at) + name.charAt(at + 1) + name.charAt(at) + name.substring(at + 2));
  }

  private static String stem(String name) {
    return FILE_SUFFIX.matcher(OWN_PREFIX.matcher(name).replaceFirst("")).replaceFirst("");
  }

  /** A system's own setting, as {@link KnownSettings} lists it. Any other name is left as it is. */
  private static String general(String folded) {
    Matcher own = OF_A_SYSTEM.matcher(folded);
    return own.matches() ? KnownSettings.OF_A_SYSTEM + own.group(1) : folded;
  }
}
