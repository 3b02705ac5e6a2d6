package io.db2imcp.catalog.operations;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * A tool of {@code operations.yaml}. Its statements are ours and no setting can change them, so
 * they are catalog SQL and do not pass the guard, which would refuse their services.
 *
 * @param takesTable whether it takes {@code schema} and {@code table}. Its statements then get the
 *     table's system names as {@code :library} and {@code :file}
 * @param arguments the JSON Schema of each. Text is bound in upper case, and as empty if left out
 * @param trial arguments with which the doctor can run it on any system
 * @param notes what a reader must know about every result
 */
public record PackTool(
    String name,
    String title,
    String description,
    boolean takesTable,
    Map<String, Map<String, Object>> arguments,
    List<String> required,
    Map<String, Object> trial,
    List<String> notes,
    List<PackStatement> statements) {

  public static final List<PackTool> ALL = load();

  private static List<PackTool> load() {
    JsonMapper mapper =
        JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .changeDefaultNullHandling(unset -> JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
            .build();
    try (InputStream in =
        Objects.requireNonNull(PackTool.class.getResourceAsStream("operations.yaml"))) {
      Object yaml = new Load(LoadSettings.builder().build()).loadFromInputStream(in);
      return List.of(mapper.convertValue(yaml, PackTool[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * What to bind for each name in its statements.
   *
   * @param table null unless it is about one
   */
  public Map<String, Object> values(Map<String, Object> given, @Nullable Table table) {
    Map<String, Object> values = new HashMap<>();
    arguments.forEach(
        (argument, schema) -> {
          Object value = given.getOrDefault(argument, schema.getOrDefault("default", ""));
          values.put(argument, value instanceof String text ? Names.fold(text) : value);
        });
    if (table != null) {
      values.put("library", Spelling.ofSystemName(table.library().systemName()));
      values.put("file", Spelling.ofSystemName(table.systemName()));
    }
    return values;
  }
}
