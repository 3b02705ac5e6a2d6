package io.db2imcp.tools.budget;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.failure.Failure;
import io.db2imcp.json.Json;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.query.JsonRows;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.Notices;
import io.db2imcp.tools.PagedText;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.Resumable;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.ToolScope;
import io.db2imcp.tools.schema.Schemas;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The most characters of an answer. A client shows the model the text or the structured form, so
 * each of the two must fit. An answer that does not is cut, and first says how to get the rest.
 */
public record ResultBudget(int characters) {
  private static final String OFFSET = "offset";
  private static final String RAISE =
      "raise the budget (MCP_RESULT_BUDGET, or ?budget= in the server's address).";

  /** One way to cut an answer, and the answer that it gives. */
  private record Fit<T>(Shortener shortener, T answer) {}

  /**
   * The smaller of the operator's and the client's. What a command prints is never cut.
   *
   * @param byDefault for when neither has set one
   */
  public static ResultBudget of(GrantedTools granted, int byDefault) {
    if (granted.request().vocabulary() == Vocabulary.COMMANDS) {
      return new ResultBudget(AnswerSpace.NO_BUDGET);
    }
    int set =
        Math.min(
            granted.request().space().budget(),
            granted.settings().query().resultBudget().orElse(AnswerSpace.NO_BUDGET));
    return new ResultBudget(set == AnswerSpace.NO_BUDGET ? byDefault : set);
  }

  public <R extends Record> Reply reply(R result, Envelope<? super R> envelope, Call call) {
    Reply whole = envelope.success(result, new Notices(call.warnings(), null), call);
    if (sizeOf(whole) <= characters) {
      return whole;
    }
    Boolean flag =
        Schemas.ofResult(result.getClass()).path("properties").has("truncated") ? null : true;
    Fit<Reply> fit =
        longest(
            shortener -> {
              R shorter = shortener.shorten(result);
              return envelope.success(
                  shorter, new Notices(warnings(shortener, shorter, call), flag), call);
            },
            ResultBudget::sizeOf);
    if (fit == null) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The call ran, but not even a part of its result fits in %d characters. Please %s"
              .formatted(characters, RAISE));
    }
    List<?> rows = fit.shortener().keptRows();
    if (rows != null) {
      call.facts().rows(rows.size(), true);
    }
    return fit.answer();
  }

  public Reply failure(Reply whole) {
    String json = whole.json();
    return new Reply(
        json == null ? null : json(json, "The cause is at the start of the error."),
        text(whole.text()),
        true);
  }

  /**
   * @param advice how to get the rest
   */
  public Resources.Content resource(Resources.Content whole, String advice) {
    // An MCP App's page is for the client to run. No model reads it.
    if (whole.mimeType().startsWith("text/html")) {
      return whole;
    }
    ResultBudget room = whole.asBlob() ? forBase64(whole.text()) : this;
    if (whole.text().length() <= room.characters) {
      return whole;
    }
    String text =
        whole.mimeType().equals("application/json")
            ? room.json(whole.text(), advice)
            : room.text(
                "-- Truncated to fit the budget of %d characters. %s\n%s"
                    .formatted(characters, advice, whole.text()));
    return new Resources.Content(whole.mimeType(), text, whole.meta(), whole.asBlob());
  }

  /** Base64 takes four characters for three bytes, and a character takes up to three bytes. */
  private ResultBudget forBase64(String text) {
    long extraBytes = text.getBytes(StandardCharsets.UTF_8).length - text.length();
    return new ResultBudget((int) Math.max(characters / 4, characters / 4 * 3 - extraBytes));
  }

  private String text(String whole) {
    return whole.length() <= characters ? whole : Shortener.cut(whole, characters);
  }

  private String json(String whole, String advice) {
    if (whole.length() <= characters) {
      return whole;
    }
    Map<?, ?> fields = Json.MAPPER.readValue(whole, Map.class);
    List<Object> warnings = new ArrayList<>(List.of("Truncated to fit the budget. " + advice));
    if (fields.remove("warnings") instanceof List<?> own) {
      warnings.addAll(own);
    }
    Fit<String> fit =
        longest(
            shortener -> {
              Map<Object, Object> shorter = new LinkedHashMap<>();
              shorter.put("warnings", fewer(warnings));
              shorter.put("truncated", true);
              shortener.shorten(fields).forEach(shorter::putIfAbsent);
              return Json.MAPPER.writeValueAsString(shorter);
            },
            String::length);
    return fit != null ? fit.answer() : "{\"success\":false,\"truncated\":true}";
  }

  /**
   * Finds by halving how long the parts may be. Null if the answer is too long even without them.
   */
  private <T> @Nullable Fit<T> longest(Function<Shortener, T> answer, ToIntFunction<T> size) {
    Fit<T> best = null;
    int low = 0;
    int high = characters;
    while (low <= high) {
      int length = (low + high) >>> 1;
      Shortener shortener = new Shortener(length);
      T candidate = answer.apply(shortener);
      if (size.applyAsInt(candidate) <= characters) {
        best = new Fit<>(shortener, candidate);
        low = length + 1;
      } else {
        high = length - 1;
      }
    }
    return best;
  }

  private List<String> warnings(Shortener shortener, Record shorter, Call call) {
    List<String> warnings = new ArrayList<>();
    List<?> rows = shortener.keptRows();
    if (rows != null) {
      warnings.add(
          "Result truncated at %d rows to fit the budget of %d characters; more exist. %s"
              .formatted(rows.size(), characters, advice(rows, shorter, call)));
    }
    if (shorter instanceof PagedText paged && !shortener.incomplete().isEmpty()) {
      int kept = paged.pagedText().length() - Shortener.MARK.length();
      warnings.add(
          "The text was cut to fit the budget of %d characters. For the rest, call again with offset %d."
              .formatted(characters, skipped(call) + kept));
    } else if (!shortener.incomplete().isEmpty()) {
      warnings.add(
          "To fit the budget of %d characters, these parts are incomplete: %s. Ask for less, or %s"
              .formatted(characters, String.join(", ", shortener.incomplete()), RAISE));
    }
    fewer(rows == null ? call.warnings() : call.warningsExceptCut())
        .forEach(warning -> warnings.add(warning.toString()));
    return warnings;
  }

  /** Warnings matter more than data, and so give way only when they fill a third of the budget. */
  private List<?> fewer(List<?> warnings) {
    List<Object> kept = new ArrayList<>(new Shortener(characters / 3).shorten(warnings));
    if (kept.size() < warnings.size()) {
      kept.add("%d more warnings did not fit the budget.".formatted(warnings.size() - kept.size()));
    }
    return kept;
  }

  private static String advice(List<?> rows, Record result, Call call) {
    ToolScope tool = Objects.requireNonNull(call.tool());
    if (tool.isFromYaml()) {
      return "Ask for less, if the tool's arguments allow it, or " + RAISE;
    }
    if (rows instanceof JsonRows) {
      return (rows.isEmpty()
              ? "Select fewer or shorter columns"
              : "Filter or aggregate, or select fewer columns")
          + (call.granted().has("export_query")
              ? "; export_query writes every row to a file."
              : ".");
    }
    if (tool.declares(OFFSET)) {
      return "Narrow the list, or call again with offset " + (skipped(call) + rows.size()) + ".";
    }
    Optional<String> own =
        result instanceof Resumable resumable ? resumable.howToGetTheRest(call) : Optional.empty();
    return own.orElse("Ask for less, or " + RAISE);
  }

  private static long skipped(Call call) {
    String given = Objects.toString(call.arguments().get(OFFSET), "");
    return new BigDecimal(StringUtils.defaultIfBlank(given, "0").strip()).longValue();
  }

  private static int sizeOf(Reply reply) {
    return Math.max(reply.text().length(), reply.json() == null ? 0 : reply.json().length());
  }
}
