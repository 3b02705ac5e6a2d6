package io.db2imcp.json;

import java.math.BigDecimal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonGeneratorBase;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** JSON in which 72.50 and a 31-digit decimal survive both ways. */
public final class Json {
  public static final int MAX_DEPTH = 100;

  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .addModule(new SimpleModule().addSerializer(BigDecimal.class, new Decimals()))
          .build();

  private Json() {}

  /** Without an exponent, unless that would take more digits than any Db2 decimal has. */
  public static String plain(BigDecimal number) {
    return Math.abs((long) number.scale()) <= 63 ? number.toPlainString() : number.toString();
  }

  private static final class Decimals extends ValueSerializer<BigDecimal> {
    @Override
    public void serialize(BigDecimal value, JsonGenerator out, SerializationContext context) {
      if (out instanceof JsonGeneratorBase) {
        out.writeNumber(plain(value));
      } else {
        out.writeNumber(value); // Into a tree, which takes no text for a number.
      }
    }
  }

  /** A missing node if the bytes are not JSON. */
  public static JsonNode treeOrMissing(byte[] bytes) {
    try {
      return MAPPER.readTree(bytes);
    } catch (JacksonException e) {
      return MAPPER.missingNode();
    }
  }
}
