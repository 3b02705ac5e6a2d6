package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Db2Error;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import org.h2.util.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A translated expression.
 *
 * @param sql H2 SQL that is safe as an operand
 * @param name the column that it passes through, else empty
 * @param constant the value of a number or string constant
 * @param trimmed whether it is known never to end in a blank
 */
record Expr(
    String sql,
    DataType type,
    boolean nullable,
    String name,
    @Nullable Object constant,
    boolean trimmed) {
  /** Stands on both sides of a marker's index until the statement is whole. No literal holds it. */
  static final String MARKER = "\0";

  static final Expr NULL = of("NULL", DataType.UNKNOWN, true);

  static Expr of(String sql, DataType type, boolean nullable) {
    return new Expr(sql, type, nullable, "", null, false);
  }

  /** An expression that is null when any of its operands is. */
  static Expr over(List<Expr> operands, String sql, DataType type) {
    return of(sql, type, operands.stream().anyMatch(Expr::nullable));
  }

  static Expr condition(String sql) {
    return of("(" + sql + ")", DataType.BOOLEAN, true);
  }

  static Expr string(String text) {
    return string(text, DataType.JOB_CCSID);
  }

  static Expr string(String text, int ccsid) {
    int bytes = text.getBytes(StandardCharsets.UTF_8).length;
    return new Expr(
        StringUtils.quoteStringSQL(text),
        new DataType(DataType.Kind.VARCHAR, bytes, 0, ccsid),
        false,
        "",
        text,
        !text.endsWith(" "));
  }

  static Expr marker(int index) {
    return of(MARKER + index + MARKER, DataType.UNKNOWN, true);
  }

  static Expr nullOf(DataType type) {
    return of("CAST(NULL AS " + type.h2() + ")", type, true);
  }

  static String join(List<Expr> values) {
    return values.stream().map(Expr::sql).collect(Collectors.joining(", "));
  }

  boolean is(Family family) {
    return type.is(family);
  }

  /** Another expression that is null exactly when this one is. */
  Expr then(String newSql, DataType newType) {
    return of(newSql, newType, nullable);
  }

  /** Has H2 hold the value in this type. */
  Expr heldAs(DataType newType) {
    return then("CAST(" + sql + " AS " + newType.h2() + ")", newType);
  }

  /** H2 drops the blanks of a fixed-length string that a function or a CASE has chosen. */
  Expr repadded() {
    return type.isPadded() ? heldAs(type) : this;
  }

  Expr named(String newName) {
    return new Expr(sql, type, nullable, newName, constant, trimmed);
  }

  Expr orNull() {
    return new Expr(sql, type, true, name, constant, trimmed);
  }

  /** This expression, which must have a type of its own. */
  Expr typed() {
    if (is(Family.UNKNOWN)) {
      throw Db2Error.UNTYPED_MARKER.with();
    }
    return this;
  }

  Column column() {
    return Column.of(name, type, nullable);
  }
}
