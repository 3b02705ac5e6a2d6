package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The scalar functions of functions.txt. */
final class Templates {
  private static final Pattern ARGUMENT = Pattern.compile("\\$(\\d)");
  private static final Map<String, List<Form>> FORMS = load();

  private record Form(String arguments, String result, String h2) {
    boolean takes(List<Expr> values, BiPredicate<Character, DataType> test) {
      return IntStream.range(0, values.size())
          .allMatch(i -> test.test(arguments.charAt(i), values.get(i).type()));
    }
  }

  private Templates() {}

  private static Map<String, List<Form>> load() {
    Map<String, List<Form>> forms = new HashMap<>();
    for (String line : Resources.text(Templates.class, "functions.txt").lines().toList()) {
      if (!line.isBlank() && !line.startsWith("#")) {
        String[] parts = line.split("\\s*;\\s*");
        for (String name : parts[0].split(" ")) {
          List<Form> known = forms.computeIfAbsent(name, absent -> new ArrayList<>());
          if (parts.length > 1) {
            known.add(new Form(parts[1], parts[2], parts[3]));
          }
        }
      }
    }
    return forms;
  }

  static boolean knows(String name) {
    return FORMS.containsKey(name);
  }

  static boolean lacks(String name) {
    return List.of().equals(FORMS.get(name));
  }

  static Expr call(String name, List<Expr> values, Casts casts) {
    List<Form> forms =
        FORMS.getOrDefault(name, List.of()).stream()
            .filter(form -> form.arguments().length() == values.size())
            .toList();
    if (forms.isEmpty()) {
      throw Db2Error.ARGUMENT_COUNT.with(name);
    }
    Form form =
        forms.stream()
            .filter(each -> each.takes(values, Templates::fits))
            .findFirst()
            .or(
                () ->
                    forms.stream()
                        .filter(each -> each.takes(values, Templates::converts))
                        .findFirst())
            .orElseThrow(() -> Db2Error.BAD_ARGUMENT.with(name));
    List<Expr> arguments =
        IntStream.range(0, values.size())
            .mapToObj(i -> convert(values.get(i), form.arguments().charAt(i), name, casts))
            .toList();
    String sql =
        ARGUMENT
            .matcher(form.h2())
            .replaceAll(
                at ->
                    Matcher.quoteReplacement(
                        arguments.get(Integer.parseInt(at.group(1)) - 1).sql()));
    DataType type = resultType(form.result(), arguments);
    if (name.equals("ROUND") && type.isDecimal()) {
      type = DataType.decimal(Math.min(63, type.length() + 1), type.scale());
    }
    Expr result =
        Expr.of(
            sql, type, name.startsWith("REGEXP") || arguments.stream().anyMatch(Expr::nullable));
    return type.isPadded() || type.isInteger() ? result.heldAs(type) : result;
  }

  private static DataType resultType(String result, List<Expr> arguments) {
    return switch (result) {
      case "?" -> DataType.UNKNOWN;
      case "=1" -> arguments.get(0).type();
      case "~1" -> arguments.get(0).type().varying();
      default -> TypeNames.read(new Tokens(result));
    };
  }

  private static boolean fits(char wanted, DataType type) {
    return switch (wanted) {
      case 'S' -> type.is(Family.TEXT);
      case 'B' -> type.is(Family.BYTES);
      case 'N' -> type.is(Family.NUMBER);
      case 'I' -> type.isInteger();
      case 'D', 'T' -> type.is(Family.DATE) || type.is(Family.TIMESTAMP);
      default -> type.is(Family.TIME) || type.is(Family.TIMESTAMP);
    };
  }

  private static boolean converts(char wanted, DataType type) {
    return fits(wanted, type)
        || type.is(Family.UNKNOWN)
        || type.is(Family.TEXT)
        || (type.is(Family.NUMBER) && "SI".indexOf(wanted) >= 0);
  }

  private static Expr convert(Expr value, char wanted, String name, Casts casts) {
    return switch (wanted) {
      case 'S' -> casts.text(value);
      case 'B' -> value;
      case 'N' -> casts.number(value, name);
      case 'I' -> value.type().isInteger() ? value : casts.cast(value, DataType.INTEGER);
      case 'D' -> casts.cast(value, DataType.DATE);
      case 'M' -> casts.cast(value, DataType.TIME);
      default -> casts.cast(value, DataType.TIMESTAMP);
    };
  }
}
