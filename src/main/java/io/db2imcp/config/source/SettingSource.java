package io.db2imcp.config.source;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** Reads settings by name and type. A blank value counts as absent; a malformed one throws. */
public final class SettingSource {
  private final Function<String, @Nullable String> lookup;

  public SettingSource(Function<String, @Nullable String> lookup) {
    this.lookup = lookup;
  }

  public static SettingSource of(Map<String, String> values) {
    return new SettingSource(values::get);
  }

  /**
   * The value untouched, as a password needs it. QUERY_TIMEOUT may be written query.timeout too,
   * and db2i.system.prod.schema as DB2I_SYSTEM_PROD_SCHEMA.
   */
  public Optional<String> raw(String name) {
    String other = name.contains(".") ? asVariable(name) : dotted(name);
    return Stream.of(name, other)
        .map(lookup)
        .filter(value -> value != null && !value.isBlank())
        .findFirst();
  }

  public static String dotted(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '.');
  }

  /** The name as an environment variable has it. */
  public static String asVariable(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
  }

  public Optional<String> text(String name) {
    return raw(name).map(String::strip);
  }

  /** Text that must match a pattern. {@code expected} says in words what the pattern allows. */
  public Optional<String> text(String name, String pattern, String expected) {
    return text(name).map(value -> matching(name, value, pattern, expected));
  }

  /** Text that another setting, such as {@code EXPORT_ENABLED=true}, makes necessary. */
  public String required(String name, String neededWith) {
    return text(name)
        .orElseThrow(() -> new SettingException(name, "is needed with " + neededWith + "."));
  }

  /** Of several names for one setting, the first that is set, else the first. */
  public String firstSet(String... names) {
    return Arrays.stream(names).filter(name -> raw(name).isPresent()).findFirst().orElse(names[0]);
  }

  public boolean flag(String name, boolean byDefault) {
    String value = text(name).orElse(String.valueOf(byDefault));
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw invalid(name, "true or false", value);
    };
  }

  public int integer(String name, int byDefault, int min, int max) {
    return (int) number(name, byDefault, min, max);
  }

  public long number(String name, long byDefault, long min, long max) {
    Optional<String> value = text(name);
    if (value.isEmpty()) {
      return byDefault;
    }
    long number = value.get().matches("\\d{1,18}") ? Long.parseLong(value.get()) : -1;
    if (number < min || number > max) {
      throw invalid(name, "a whole number from " + min + " to " + max, value.get());
    }
    return number;
  }

  /** A comma-separated list. Commas alone are an error, since no list often means no limit. */
  public List<String> list(String name) {
    String value = text(name).orElse("");
    List<String> items =
        Arrays.stream(value.split(",")).map(String::strip).filter(i -> !i.isEmpty()).toList();
    if (items.isEmpty() && !value.isEmpty()) {
      throw invalid(name, "a comma-separated list", value);
    }
    return items;
  }

  /** A list whose every item must match a pattern. */
  public List<String> list(String name, String pattern, String expected) {
    return list(name).stream().map(item -> matching(name, item, pattern, expected)).toList();
  }

  private static String matching(String name, String value, String pattern, String expected) {
    if (!value.matches(pattern)) {
      throw invalid(name, expected, value);
    }
    return value;
  }

  public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    Optional<String> value = text(name);
    if (value.isPresent() && !EnumUtils.isValidEnumIgnoreCase(type, value.get())) {
      throw invalid(name, "one of " + String.join(", ", wordsOf(type)), value.get());
    }
    return value.map(word -> EnumUtils.getEnumIgnoreCase(type, word));
  }

  /** The constants as settings and files spell them. */
  public static List<String> wordsOf(Class<? extends Enum<?>> type) {
    return Stream.of(type.getEnumConstants()).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
  }

  public static SettingException invalid(String name, String expected, String value) {
    return new SettingException(name, "must be " + expected + ", not \"" + value + "\".");
  }
}
