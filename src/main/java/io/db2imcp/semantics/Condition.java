package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.RowSource;

/** One entry of a question's {@code where}. Whatever it is given becomes a typed constant. */
sealed interface Condition permits DateCondition, ValueCondition {
  static Condition of(Split subject, Question.Test test, Model model) {
    Operator operator = Operator.parse(test.op(), test.values().size());
    return subject.isDate()
        ? DateCondition.of(subject, operator, test.values(), model.fiscalYear())
        : new ValueCondition(subject.dimension(), operator, test.values(), model);
  }

  Dimension dimension();

  /** Whether all the rows that pass have one value of the dimension. */
  boolean fixesOneValue();

  String sql(Field field, RowSource rows);
}
