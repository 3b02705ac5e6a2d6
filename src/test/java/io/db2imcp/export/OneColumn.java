package io.db2imcp.export;

import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A result of one column with a row for each value, for tests of the writers. */
final class OneColumn {
  final List<String> warnings = new ArrayList<>();
  private final ResultColumn column;
  private final Object[] values;

  OneColumn(String name, ValueKind kind, int scale, Object... values) {
    column = new ResultColumn(name, kind, Types.OTHER, kind.name(), scale);
    this.values = values;
  }

  static OneColumn of(ValueKind kind, Object... values) {
    return new OneColumn("C", kind, 0, values);
  }

  byte[] as(Format format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowFile file = format.open(List.of(column), out, warnings::add);
    for (Object value : values) {
      file.add(Collections.singletonList(value));
    }
    file.finish();
    return out.toByteArray();
  }
}
