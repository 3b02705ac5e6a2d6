package io.db2imcp.semantics;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Dimension;
import io.db2imcp.semantics.model.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dimension in one of its tables, with what a caller needs to know to use it.
 *
 * @param kind date, code, number, text or other
 * @param labels empty unless it is a code
 */
public record DimensionFacts(
    Dimension dimension,
    Dimension.Source source,
    String kind,
    @Nullable DateFormat format,
    List<String> labels) {
  static DimensionFacts of(Field field) {
    return of(field, field.labels().listed().values().stream().distinct().toList());
  }

  static DimensionFacts of(Field field, List<String> labels) {
    return new DimensionFacts(
        field.dimension(), field.source(), field.kind(), field.format(), labels);
  }
}
