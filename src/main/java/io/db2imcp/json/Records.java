package io.db2imcp.json;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a record of any type. */
public final class Records {
  private Records() {}

  /** Its components by name, in their order. The map can be changed. */
  public static Map<String, @Nullable Object> fieldsOf(Record record) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    try {
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true); // The record may be private to its package.
        fields.put(component.getName(), accessor.invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return fields;
  }
}
