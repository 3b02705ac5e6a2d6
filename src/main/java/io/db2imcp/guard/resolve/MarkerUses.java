package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Resolution.Marker;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Notes what each marker of a statement is compared with. Row rules type their claims by it. */
final class MarkerUses {
  private static final Set<String> COMPARISONS =
      Set.of("=", "<>", "<", "<=", ">", ">=", "IN", "NOT IN", "BETWEEN", "NOT BETWEEN");

  private static final Marker ALONE = new Marker(null, false);

  private final Map<Token, Marker> noted = new HashMap<>();

  void note(Expression.Predicate test, Scope scope) {
    List<Expression> operands = test.operands();
    if (!COMPARISONS.contains(test.operator()) || operands.size() < 2) {
      return;
    }
    boolean list = test.operator().endsWith("IN");
    List<Expression> right =
        list && operands.get(1) instanceof Expression.Operation members
            ? members.operands()
            : operands.subList(1, operands.size());
    for (Expression operand : right) {
      note(operand, operands.get(0), list, scope);
    }
    if (!list) {
      note(operands.get(0), operands.get(1), false, scope);
    }
  }

  private void note(Expression value, Expression other, boolean inList, Scope scope) {
    if (value instanceof Expression.Constant marker && marker.token().kind() == Token.Kind.MARKER) {
      Column column =
          other instanceof Expression.Column bare
              ? scope.origin(bare.name()).map(TableRead.Origin::column).orElse(null)
              : null;
      noted.put(marker.token(), new Marker(column, inList));
    }
  }

  /** One for each marker among the tokens, in order. */
  List<Marker> of(List<Token> tokens) {
    List<Marker> markers = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).kind() == Token.Kind.MARKER) {
        Marker marker = noted.getOrDefault(tokens.get(i), ALONE);
        // The tree gives IN (? + 1) as it gives IN (?, 1).
        boolean operand =
            marker.inList() && !(isDelimiter(tokens.get(i - 1)) && isDelimiter(tokens.get(i + 1)));
        markers.add(operand ? ALONE : marker);
      }
    }
    return markers;
  }

  private static boolean isDelimiter(Token token) {
    return token.is("(") || token.is(",") || token.is(")");
  }
}
