package io.db2imcp.tools.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Derives JSON Schema from a record, in the plain subset that every client takes: no references, no
 * arrays of types, a type on every argument, items on every array and properties on every object.
 */
public final class Schemas {
  private static final Map<Class<?>, String> SCALARS =
      Map.of(
          String.class, "string",
          Boolean.class, "boolean",
          boolean.class, "boolean",
          Integer.class, "integer",
          int.class, "integer",
          Long.class, "integer",
          long.class, "integer");

  private final boolean output;

  private Schemas(boolean output) {
    this.output = output;
  }

  public static ObjectNode ofArguments(Class<?> record) {
    return new Schemas(false).object(record);
  }

  public static ObjectNode ofResult(Class<?> record) {
    return new Schemas(true).object(record);
  }

  /** Of what may be either a failure or a result with its warnings: only success is required. */
  public static ObjectNode ofOutcome(Class<?> failure, Class<?> result) {
    ObjectNode schema = ofResult(failure);
    ObjectNode properties = schema.withObjectProperty("properties");
    properties.setAll(ofResult(result).withObjectProperty("properties"));
    properties.set("warnings", typed("array").set("items", typed("string")));
    properties.putIfAbsent("truncated", typed("boolean"));
    schema.putArray("required").add("success");
    return schema;
  }

  private ObjectNode object(Class<?> record) {
    ObjectNode schema = typed("object");
    schema.putObject("properties");
    addComponents(record, schema);
    return schema;
  }

  private void addComponents(Class<?> record, ObjectNode schema) {
    for (RecordComponent component : record.getRecordComponents()) {
      if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
        addComponents(component.getType(), schema);
        continue;
      }
      boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      boolean shownAsNull = output && nullable && !component.isAnnotationPresent(OmitIfNull.class);
      ObjectNode property = of(component.getAnnotatedType());
      if (shownAsNull) {
        ObjectNode either = ToolJson.MAPPER.createObjectNode();
        either.putArray("anyOf").add(property).add(typed("null"));
        property = either;
      }
      describe(component, property);
      schema.withObjectProperty("properties").set(name(component), property);
      if (!nullable || shownAsNull) {
        schema.withArrayProperty("required").add(name(component));
      }
    }
  }

  private ObjectNode of(AnnotatedType annotated) {
    Class<?> type =
        (Class<?>)
            (annotated.getType() instanceof ParameterizedType generic
                ? generic.getRawType()
                : annotated.getType());
    if (type == List.class) {
      AnnotatedType item =
          ((AnnotatedParameterizedType) annotated).getAnnotatedActualTypeArguments()[0];
      return typed("array").set("items", of(item));
    }
    if (type == Map.class) {
      ObjectNode open = typed("object").put("additionalProperties", true);
      open.putObject("properties");
      return open;
    }
    if (type == Object.class) {
      ObjectNode scalar = ToolJson.MAPPER.createObjectNode();
      ArrayNode choices = scalar.putArray("anyOf");
      List.of("string", "number", "boolean", "null").forEach(name -> choices.add(typed(name)));
      return scalar;
    }
    if (type.isEnum()) {
      return typed("string").set("enum", ToolJson.MAPPER.valueToTree(type.getEnumConstants()));
    }
    if (type.isRecord()) {
      return object(type);
    }
    String scalar = SCALARS.get(type);
    if (scalar == null) {
      throw new IllegalArgumentException("No schema for " + type);
    }
    return typed(scalar);
  }

  private static void describe(RecordComponent component, ObjectNode property) {
    Doc doc = component.getAnnotation(Doc.class);
    if (doc != null) {
      property.put("description", doc.value());
    }
    Bounds bounds = component.getAnnotation(Bounds.class);
    boolean text = component.getType() == String.class;
    if (bounds != null && bounds.min() != Bounds.NONE) {
      property.put(text ? "minLength" : "minimum", bounds.min());
    }
    if (bounds != null && bounds.max() != Bounds.NONE) {
      property.put(text ? "maxLength" : "maximum", bounds.max());
    }
  }

  private static String name(RecordComponent component) {
    JsonProperty named = component.getAccessor().getAnnotation(JsonProperty.class);
    return named != null
        ? named.value()
        : component.getName().replaceAll("(?=\\p{Lu})", "_").toLowerCase(Locale.ROOT);
  }

  public static ObjectNode typed(String type) {
    return ToolJson.MAPPER.createObjectNode().put("type", type);
  }
}
