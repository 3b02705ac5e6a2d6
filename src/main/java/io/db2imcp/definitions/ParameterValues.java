package io.db2imcp.definitions;

import com.networknt.schema.Error;
import io.db2imcp.business.Parameter;
import io.db2imcp.business.ParameterSchema;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.json.Json;
import io.db2imcp.json.Validators;
import java.math.BigDecimal;
import java.util.List;

/** The defaults and choices of parameters, in either format. */
final class ParameterValues {
  private ParameterValues() {}

  static Object read(YamlNode node, Parameter.Type type) {
    return switch (type) {
      case STRING, DATE, ANY -> node.string();
      case BOOLEAN -> node.flag();
      case NUMBER -> node.number();
      case INTEGER -> whole(node);
    };
  }

  static List<Object> readAll(List<YamlNode> nodes, Parameter.Type type) {
    return nodes.stream().map(node -> read(node, type)).toList();
  }

  private static Object whole(YamlNode node) {
    BigDecimal number = node.number();
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw node.mustBe("a whole number of up to 18 digits");
    }
  }

  /** Holds a default to the schema that callers' arguments are held to. */
  static Parameter withCheckedDefault(Parameter parameter, YamlNode definition) {
    if (parameter.defaultValue() != null) {
      List<Error> errors =
          Validators.of(ParameterSchema.of(parameter))
              .validate(Json.MAPPER.valueToTree(parameter.defaultValue()));
      if (!errors.isEmpty()) {
        String cause = "The default of " + parameter.name() + " " + errors.get(0).getMessage();
        throw definition.require("default").error(cause + ".");
      }
    }
    return parameter;
  }
}
