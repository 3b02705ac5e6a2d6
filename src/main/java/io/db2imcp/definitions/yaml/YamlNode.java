package io.db2imcp.definitions.yaml;

import io.db2imcp.business.Origin;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value in a YAML file. The reader says which type it wants, so {@code N}, {@code no} and {@code
 * 007} stay as written where text is meant. A value of another shape throws a {@link
 * SettingException} with the file and line. No message repeats the value, which may be a secret.
 */
public final class YamlNode {
  private static final String NUMBER = "[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?";

  sealed interface Content {}

  record Nothing() implements Content {}

  /** A plain scalar is one written without quotes, which alone can be a number or a boolean. */
  record Scalar(String text, boolean plain) implements Content {}

  record Sequence(List<YamlNode> items) implements Content {}

  record Mapping(Map<String, YamlNode> entries) implements Content {}

  private final String key;
  private final Origin origin;
  private final Content content;

  YamlNode(String key, Origin origin, Content content) {
    this.key = key;
    this.origin = origin;
    this.content = content;
  }

  /** The key that this value stands under; an item of a list is named after the list. */
  public String key() {
    return key;
  }

  public Origin origin() {
    return origin;
  }

  public boolean isNull() {
    return content instanceof Nothing;
  }

  public boolean isList() {
    return content instanceof Sequence;
  }

  /** The values of a map in the order written, each knowing its {@link #key}. */
  public List<YamlNode> entries() {
    return List.copyOf(map().values());
  }

  /** The entries of the map under a key; none if it is absent. */
  public List<YamlNode> entries(String name) {
    return find(name).map(YamlNode::entries).orElse(List.of());
  }

  public List<YamlNode> items() {
    if (content instanceof Sequence sequence) {
      return sequence.items();
    }
    throw mustBe("a list");
  }

  /** The items of the list under a key; none if it is absent. */
  public List<YamlNode> items(String name) {
    return find(name).map(YamlNode::items).orElse(List.of());
  }

  public List<YamlNode> atLeastOneItem() {
    if (items().isEmpty()) {
      throw mustBe("a list of at least one item");
    }
    return items();
  }

  /** Whether the key is written, even with no value. */
  public boolean has(String name) {
    return under(name).isPresent();
  }

  /** The format's own keys may be in any letter case. */
  private Optional<YamlNode> under(String name) {
    List<YamlNode> found =
        map().values().stream().filter(entry -> entry.key.equalsIgnoreCase(name)).toList();
    if (found.size() > 1) {
      throw found
          .get(1)
          .error(
              "The key \"%s\" is already on line %d, in other letter case."
                  .formatted(found.get(1).key, found.get(0).origin.line()));
    }
    return found.stream().findFirst();
  }

  /** Empty if the key is absent or has no value. */
  public Optional<YamlNode> find(String name) {
    return under(name).filter(value -> !value.isNull());
  }

  /** The value under a key, as the reader makes it; null if the key is absent or has no value. */
  public <T> @Nullable T optional(String name, Function<YamlNode, T> reader) {
    return find(name).map(reader).orElse(null);
  }

  public YamlNode require(String name) {
    return find(name).orElseThrow(() -> error("\"" + name + "\" is missing from " + key + "."));
  }

  /** Refuses every other key, so that a misspelt one cannot go unnoticed. */
  public YamlNode only(String... names) {
    for (YamlNode entry : entries()) {
      if (Stream.of(names).noneMatch(entry.key::equalsIgnoreCase)) {
        throw entry.error(
            "Unknown key \"%s\" in %s. The keys are: %s."
                .formatted(entry.key, key, String.join(", ", names)));
      }
    }
    return this;
  }

  /** Any scalar, as it is written. */
  public String string() {
    if (content instanceof Scalar scalar) {
      return scalar.text();
    }
    throw mustBe("text");
  }

  /** Text that is not blank, without white space at its ends. */
  public String text() {
    if (string().isBlank()) {
      throw error(key + " must not be empty.");
    }
    return string().strip();
  }

  /** The items' texts as a setting lists them, with commas between. */
  public static String joined(List<YamlNode> items) {
    return String.join(",", items.stream().map(YamlNode::text).toList());
  }

  /** Null if the key is absent or its text is blank. */
  public @Nullable String optionalText(String name) {
    return StringUtils.defaultIfEmpty(optional(name, value -> value.string().strip()), null);
  }

  public boolean flag() {
    if (!isScalar("(?i)true|false")) {
      throw mustBe("true or false");
    }
    return Boolean.parseBoolean(string());
  }

  public boolean flag(String name, boolean byDefault) {
    return find(name).map(YamlNode::flag).orElse(byDefault);
  }

  public BigDecimal number() {
    if (!isScalar(NUMBER)) {
      throw mustBe("a number");
    }
    return new BigDecimal(string());
  }

  public int integer(int min, int max) {
    long value = isScalar("[-+]?\\d{1,18}") ? Long.parseLong(string()) : Long.MIN_VALUE;
    if (value < min || value > max) {
      throw mustBe(
          "a whole number from " + min + (max == Integer.MAX_VALUE ? " up" : " to " + max));
    }
    return (int) value;
  }

  public int positive() {
    return integer(1, Integer.MAX_VALUE);
  }

  /** One of the words, in any case; it is returned as the list spells it. */
  public String oneOf(List<String> words) {
    return words.stream()
        .filter(word -> content instanceof Scalar && word.equalsIgnoreCase(string().strip()))
        .findFirst()
        .orElseThrow(() -> mustBe("one of " + String.join(", ", words)));
  }

  public <E extends Enum<E>> E choice(Class<E> type) {
    return EnumUtils.getEnumIgnoreCase(type, oneOf(SettingSource.wordsOf(type)));
  }

  /** For free-form content: maps, lists, text, numbers and booleans, typed as YAML 1.2 does. */
  public @Nullable Object untyped() {
    if (content instanceof Mapping) {
      return untypedEntries();
    }
    if (content instanceof Sequence sequence) {
      return sequence.items().stream().map(YamlNode::untyped).toList();
    }
    if (!(content instanceof Scalar scalar)) {
      return null;
    }
    if (scalar.plain() && isScalar("(?i)true|false")) {
      return flag();
    }
    return scalar.plain() && isScalar(NUMBER) ? number() : scalar.text();
  }

  public Map<String, @Nullable Object> untypedEntries() {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    map().forEach((name, value) -> values.put(name, value.untyped()));
    return values;
  }

  public SettingException error(String cause) {
    return origin.error(cause);
  }

  public SettingException mustBe(String expected) {
    String found =
        content instanceof Mapping
            ? ", not a map"
            : isList() && !items().isEmpty() ? ", not a list" : isNull() ? ", but is empty" : "";
    return error(key + " must be " + expected + found + ".");
  }

  private boolean isScalar(String pattern) {
    return content instanceof Scalar scalar && scalar.text().matches(pattern);
  }

  private Map<String, YamlNode> map() {
    if (content instanceof Mapping mapping) {
      return mapping.entries();
    }
    if (isNull()) {
      return Map.of();
    }
    throw mustBe("a map of \"key: value\"");
  }
}
