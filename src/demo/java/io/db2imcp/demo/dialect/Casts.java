package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.DataType.Kind;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Failure;
import io.db2imcp.demo.model.Values;
import java.util.List;
import java.util.function.Supplier;

/** Db2's conversions between types, stated and implied. Markers get their types here. */
record Casts(Context context, Scope scope) {
  /** What CAST does. */
  Expr cast(Expr value, DataType to) {
    DataType from = value.type();
    if (value.is(Family.UNKNOWN)) {
      if (value.sql().startsWith(Expr.MARKER)) {
        context.markers().put(Integer.valueOf(value.sql().replace(Expr.MARKER, "")), to);
      }
      return value.heldAs(to);
    }
    if (from.equals(to)) {
      return value.named("");
    }
    if (to.is(Family.TEXT)) {
      Expr text = text(value).heldAs(to);
      // A string constant that fits stays a constant, so that it is padded for a comparison.
      return value.constant() instanceof String constant
              && constant.length() <= to.length()
              && !to.isPadded()
          ? new Expr(text.sql(), to, false, "", constant, value.trimmed())
          : text;
    }
    if (to.is(Family.NUMBER) && (value.is(Family.NUMBER) || value.is(Family.TEXT))) {
      Expr number = number(value, "CAST");
      boolean exact = from.isInteger() || (from.isDecimal() && from.scale() <= to.scale());
      boolean cuts = !exact && (to.isInteger() || to.isDecimal());
      if (!cuts && !narrows(number.type(), to)) {
        return number.heldAs(to);
      }
      String fitted =
          "(" + number.sql() + ", '" + to.kind() + "', " + to.length() + ", " + to.scale() + ")";
      if (narrows(number.type(), to)) {
        scope.faultIf("DB2_OVERFLOWS" + fitted);
      }
      return number.then("DB2_FIT" + fitted, to).heldAs(to);
    }
    if (to.isDatetime() && value.is(Family.TEXT)) {
      return parsed(value, to);
    }
    if (to.is(Family.NUMBER) && from.isDatetime()) {
      return cast(
          value.then(
              "REGEXP_REPLACE(LEFT(" + text(value).sql() + ", 19), '\\D', '')",
              DataType.varchar(14)),
          to);
    }
    if (to.is(Family.BYTES) && value.is(Family.TEXT)) {
      return value.then("DB2_ENCODE(" + value.sql() + ", " + from.ccsid() + ")", to).heldAs(to);
    }
    boolean timestamps =
        (value.is(Family.TIMESTAMP) && to.isDatetime())
            || (value.is(Family.DATE) && to.is(Family.TIMESTAMP));
    boolean truths =
        to.is(Family.BOOLEAN) ? !from.isDatetime() : value.is(Family.BOOLEAN) && to.isInteger();
    if (timestamps || truths || from.family() == to.family()) {
      return value.heldAs(to);
    }
    throw Db2Error.BAD_CAST.with(from.kind(), to.kind());
  }

  /** Whether the whole part of a number may not fit. */
  private static boolean narrows(DataType from, DataType to) {
    if (!to.isInteger() && !to.isDecimal()) {
      return false;
    }
    if (!from.isInteger() && !from.isDecimal()) {
      return true;
    }
    int spare = to.length() - to.scale() - (from.length() - from.scale());
    return to.isInteger() && from.isDecimal() ? spare <= 0 : spare < 0;
  }

  private Expr parsed(Expr text, DataType to) {
    if (text.constant() != null) {
      return Expr.string(Values.text(Values.as(to, text.constant()))).heldAs(to);
    }
    scope.faultIf("DB2_IS_BAD(" + text.sql() + ", '" + to.kind() + "')");
    return text.then("DB2_TO_" + to.kind() + "(" + text.sql() + ")", to).heldAs(to);
  }

  /** The value as a string, written as VARCHAR writes it. */
  Expr text(Expr value) {
    DataType from = value.type();
    if (value.is(Family.UNKNOWN)) {
      return cast(value, DataType.varchar(4000));
    }
    if (value.is(Family.TEXT)) {
      return value;
    }
    int length =
        switch (from.kind()) {
          case DECIMAL, NUMERIC -> from.length() + 2;
          case SMALLINT, INTEGER, BIGINT -> from.length() + 1;
          case REAL, DOUBLE -> 24;
          case DECFLOAT -> 42;
          case BOOLEAN -> 5;
          default -> from.length();
        };
    return value.then(
        "DB2_TEXT(" + value.sql() + ", " + (from.kind() == Kind.DECFLOAT ? -1 : from.scale()) + ")",
        DataType.varchar(length));
  }

  /** The value as a number, for this operator or function. */
  Expr number(Expr value, String user) {
    if (value.is(Family.UNKNOWN)) {
      return cast(value, DataType.DECFLOAT);
    }
    if (value.is(Family.TEXT)) {
      scope.faultIf("DB2_IS_BAD(" + value.sql() + ", 'DECFLOAT')");
      return value
          .then("DB2_TO_NUMBER(" + value.sql() + ")", DataType.DECFLOAT)
          .heldAs(DataType.DECFLOAT);
    }
    if (!value.is(Family.NUMBER)) {
      throw Db2Error.NOT_NUMERIC.with(user);
    }
    return value;
  }

  /** The value for a column or parameter. A string that is too long is left for H2 to refuse. */
  Expr assign(Expr value, DataType to, String target) {
    common(List.of(value.type(), to), () -> Db2Error.NOT_ASSIGNABLE.with(target));
    return to.is(Family.TEXT) && !value.is(Family.UNKNOWN) ? text(value) : cast(value, to);
  }

  /** Makes values comparable, converting as little as possible so that indexes still serve. */
  List<Expr> comparable(List<Expr> values, String operator) {
    DataType type =
        common(
            values.stream().map(Expr::type).toList(), () -> Db2Error.NOT_COMPARABLE.with(operator));
    if (type.is(Family.UNKNOWN)) {
      throw Db2Error.UNTYPED_MARKER.with();
    }
    List<Expr> alike =
        values.stream().map(value -> value.is(type.family()) ? value : cast(value, type)).toList();
    if (!type.is(Family.TEXT)) {
      return alike;
    }
    // H2 ignores trailing blanks only when one operand has a fixed length.
    DataType first = alike.get(0).type();
    return alike.stream()
        .map(text -> first.isPadded() ? padded(text, first) : trimmed(text))
        .toList();
  }

  /**
   * H2 makes a set of the constants of an IN, or of several ORs, and there blanks count unless the
   * constants have a fixed length too.
   */
  private static Expr padded(Expr text, DataType fixed) {
    if (!(text.constant() instanceof String constant)) {
      return text;
    }
    return text.heldAs(fixed.withLength(Math.max(fixed.length(), constant.length())));
  }

  private static Expr trimmed(Expr text) {
    return text.trimmed() ? text : text.then("RTRIM(" + text.sql() + ")", text.type().varying());
  }

  /** Gives all values one type, as CASE and COALESCE do. */
  List<Expr> unified(List<Expr> values, String user) {
    DataType type =
        common(
            values.stream().map(Expr::type).toList(),
            () -> Db2Error.INCOMPATIBLE_RESULTS.with(user));
    return values.stream()
        .map(value -> type.is(Family.UNKNOWN) ? value.typed() : cast(value, type))
        .toList();
  }

  static DataType common(List<DataType> types, Supplier<Failure> incompatible) {
    return types.stream().reduce(DataType.UNKNOWN, (a, b) -> common(a, b, incompatible));
  }

  private static DataType common(DataType a, DataType b, Supplier<Failure> incompatible) {
    if ((a.ccsid() == DataType.BIT_DATA && b.isUnicode())
        || (b.ccsid() == DataType.BIT_DATA && a.isUnicode())) {
      throw Db2Error.NO_CONVERSION.with(a.ccsid(), b.ccsid());
    }
    DataType high = a.kind().compareTo(b.kind()) >= 0 ? a : b;
    DataType low = high == a ? b : a;
    if (high.is(Family.UNKNOWN) || a.equals(b)) {
      return low;
    }
    if (high.isDecimal()) {
      int scale = Math.max(a.scale(), b.scale());
      int whole = Math.max(a.length() - a.scale(), b.length() - b.scale());
      return DataType.number(high.kind(), Math.min(63, whole + scale), scale);
    }
    if (a.family() == b.family()) {
      return high.is(Family.TIMESTAMP)
          ? DataType.timestamp(Math.max(a.scale(), b.scale()))
          : high.isString() ? high.withLength(Math.max(a.length(), b.length())) : high;
    }
    if (low.is(Family.NUMBER) && high.is(Family.TEXT)) {
      return DataType.DECFLOAT;
    }
    if (low.is(Family.TEXT) || (low.is(Family.DATE) && high.is(Family.TIMESTAMP))) {
      return high;
    }
    throw incompatible.get();
  }
}
