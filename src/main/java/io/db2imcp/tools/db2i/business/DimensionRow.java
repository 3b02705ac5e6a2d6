package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.semantics.DimensionFacts;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A dimension, as callers get it. */
record DimensionRow(
    String name,
    @Doc("date, code, number, text or other.") String kind,
    @OmitIfNull @Nullable String description,
    String table,
    @Doc("The column, or the expression that gives the values.") String column,
    @Doc("How the column stores its dates.") @OmitIfNull @Nullable String format,
    @Doc("The values of a code. A long list in a code file is left out.") @OmitIfNull
        @Nullable List<String> labels) {
  static DimensionRow of(DimensionFacts facts) {
    Dimension dimension = facts.dimension();
    DateFormat format = facts.format();
    SqlExpression sql = facts.source().sql();
    return new DimensionRow(
        dimension.name(),
        facts.kind(),
        dimension.description(),
        facts.source().table().toString(),
        sql != null ? sql.sql() : Objects.requireNonNull(facts.source().column()),
        format == null ? null : format.word(),
        facts.labels().isEmpty() ? null : facts.labels());
  }
}
