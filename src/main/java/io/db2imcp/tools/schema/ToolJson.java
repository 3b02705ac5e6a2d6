package io.db2imcp.tools.schema;

import io.db2imcp.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;

/** How the records of tools are spelled in JSON. */
public final class ToolJson {
  public static final JsonMapper MAPPER =
      Json.MAPPER
          .rebuild()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .addModule(new SimpleModule().setSerializerModifier(new DoubtsFirst()))
          .build();

  /** Indented by two, as JavaScript writes it. */
  public static final ObjectWriter PRETTY =
      MAPPER
          .writer()
          .with(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                          .withArrayEmptySeparator("")
                          .withObjectEmptySeparator(""))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                  .withArrayIndenter(new DefaultIndenter("  ", "\n")));

  private ToolJson() {}

  /** A client may cut a long answer, which must then lose data and not the doubts about it. */
  private static final class DoubtsFirst extends ValueSerializerModifier {
    private static final long serialVersionUID = 1L;
    private static final Map<String, Integer> PLACES =
        Map.of("success", -3, "warnings", -2, "truncated", -1, "data", 1, "sample", 1);

    @Override
    public List<BeanPropertyWriter> orderProperties(
        SerializationConfig config,
        BeanDescription.Supplier type,
        List<BeanPropertyWriter> fields) {
      List<BeanPropertyWriter> ordered = new ArrayList<>(fields);
      ordered.sort(Comparator.comparingInt(field -> PLACES.getOrDefault(field.getName(), 0)));
      return ordered;
    }
  }
}
