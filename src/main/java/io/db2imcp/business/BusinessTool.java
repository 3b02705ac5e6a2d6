package io.db2imcp.business;

import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.systems.value.BoundSql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A named statement with typed parameters, from either YAML format. */
public record BusinessTool(
    String name,
    String title,
    String description,
    SqlTemplate statement,
    List<Parameter> parameters,
    List<String> toolsets,
    Options options,
    Origin origin) {

  /** What only one of the two formats has. It decides which vocabulary offers the tool. */
  public sealed interface Options permits Db2iOptions, IbmOptions {}

  public BusinessTool in(List<String> otherToolsets) {
    return new BusinessTool(
        name, title, description, statement, parameters, otherToolsets, options, origin);
  }

  /**
   * The statement with a {@code ?} for each value. No value ever becomes part of the text.
   *
   * @param arguments valid by {@link ParameterSchema}; one that is present and null binds NULL
   */
  public BoundSql bind(Map<String, ? extends @Nullable Object> arguments) {
    Map<String, List<@Nullable Object>> byParameter = new HashMap<>();
    for (Parameter parameter : parameters) {
      String key = parameter.name();
      if (statement.uses(key)) {
        Object value = arguments.containsKey(key) ? arguments.get(key) : parameter.whenOmitted();
        byParameter.put(key, bound(parameter, value));
      }
    }
    StringBuilder sql = new StringBuilder();
    List<@Nullable Object> values = new ArrayList<>();
    int copied = 0;
    for (Placeholder placeholder : statement.placeholders()) {
      List<@Nullable Object> own = byParameter.getOrDefault(placeholder.name(), List.of());
      sql.append(statement.text(), copied, placeholder.start())
          .append(String.join(", ", Collections.nCopies(own.size(), "?")));
      values.addAll(own);
      copied = placeholder.end();
    }
    return new BoundSql(sql + statement.text().substring(copied), values);
  }

  /** Strict clients send null or an empty text for an argument that they mean to leave out. */
  public List<String> warnings(Map<String, ? extends @Nullable Object> arguments) {
    List<String> warnings = new ArrayList<>();
    for (Parameter parameter : parameters) {
      Object given = arguments.get(parameter.name());
      boolean blank =
          given == null
              ? arguments.containsKey(parameter.name())
              : given.equals("") && !parameter.required();
      if (blank
          && statement.uses(parameter.name())
          && !Objects.equals(given, parameter.whenOmitted())) {
        warnings.add(
            "%s was given as %s, which is not the same as leaving it out%s, so the result may differ. If you meant no value, call again without it."
                .formatted(
                    parameter.name(),
                    given == null ? "null" : "an empty text",
                    parameter.defaultValue() == null
                        ? ""
                        : " (its default is " + parameter.defaultValue() + ")"));
      }
    }
    return warnings;
  }

  /** The statement with a null for each parameter, for checks that run nothing. */
  public BoundSql bindNulls() {
    Map<String, @Nullable Object> nulls = new HashMap<>();
    parameters.forEach(parameter -> nulls.put(parameter.name(), null));
    return bind(nulls);
  }

  private static List<@Nullable Object> bound(Parameter parameter, @Nullable Object value) {
    List<?> items = value instanceof List<?> list ? list : Collections.singletonList(value);
    if (items.isEmpty()) {
      throw new Failure(
          Failure.Kind.BAD_PARAMS,
          parameter.name()
              + " is an empty array, and SQL has no empty list. Give at least one item.");
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Object item : items) {
      if (item != null && parameter.type() == Parameter.Type.ANY) {
        values.add(item.toString());
      } else if (item instanceof Boolean flag) {
        values.add(flag ? 1 : 0);
      } else {
        values.add(item);
      }
    }
    return values;
  }
}
