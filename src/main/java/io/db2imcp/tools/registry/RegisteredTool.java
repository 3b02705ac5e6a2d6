package io.db2imcp.tools.registry;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import io.db2imcp.access.Role;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.failure.Failure;
import io.db2imcp.json.Json;
import io.db2imcp.json.Validators;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.InvalidArguments;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.YamlArguments;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.NamedLibraries;
import io.db2imcp.tools.request.ToolScope;
import io.db2imcp.tools.schema.Schemas;
import io.db2imcp.tools.schema.ToolJson;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool with its schemas, able to turn a caller's JSON into its arguments. */
public final class RegisteredTool<A extends Record, R extends Record> implements ToolScope {
  private static final int MAX_PROBLEMS = 10;
  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private final Tool<A, R> tool;
  private final Tool.Spec<A, R> spec;
  private final Traits traits;
  private final ObjectNode ownArguments;
  private final ObjectNode outputSchema;
  private final Schema validator;
  private final Optional<NamedLibraries> libraries;

  RegisteredTool(Tool<A, R> tool) {
    this.tool = tool;
    spec = tool.spec();
    traits = tool.traits();
    ownArguments = tool.argumentSchema();
    outputSchema = tool.envelope().schema(spec.result());
    validator = Validators.of(ownArguments);
    libraries = tool.statement().map(NamedLibraries::in).orElse(Optional.of(NamedLibraries.NONE));
  }

  @Override
  public String name() {
    return spec.name();
  }

  public Tool.Spec<A, R> spec() {
    return spec;
  }

  public Traits traits() {
    return traits;
  }

  public ObjectNode outputSchema() {
    return outputSchema;
  }

  public String description(GrantedTools granted) {
    return tool.description(granted);
  }

  /** With {@code system} if the caller has a choice, and {@code context} if it is wanted. */
  public ObjectNode inputSchema(GrantedTools granted) {
    List<String> systems = granted.systems(this);
    ObjectNode schema = ownArguments.deepCopy();
    ObjectNode properties = schema.withObjectProperty("properties");
    if (takesSystem() && systems.size() > 1) {
      ObjectNode system =
          Schemas.typed("string")
              .put("description", "The IBM i to ask. Default: " + systems.get(0));
      properties.set(Call.SYSTEM, system.set("enum", ToolJson.MAPPER.valueToTree(systems)));
    }
    if (granted.settings().tools().intent() && !declares(Call.CONTEXT)) {
      String description = "Why you make this call, in one sentence. It goes to the audit trail.";
      properties.set(Call.CONTEXT, Schemas.typed("string").put("description", description));
    }
    return schema;
  }

  @Override
  public boolean needsGrant() {
    return tool.needsGrant();
  }

  @Override
  public boolean writes() {
    return traits.writes();
  }

  @Override
  public @Nullable String pinnedSystem() {
    return traits.pinnedSystem();
  }

  @Override
  public boolean isFromYaml() {
    return spec.arguments() == YamlArguments.class;
  }

  @Override
  public boolean declares(String argument) {
    return ownArguments.path("properties").has(argument);
  }

  @Override
  public Set<String> boundArguments() {
    return tool.boundArguments();
  }

  @Override
  public boolean takesSystem() {
    return traits.usesSystem() && traits.pinnedSystem() == null && !declares(Call.SYSTEM);
  }

  /** What stands for this tool in the settings, in lower case: its name and its toolsets. */
  List<String> selectors() {
    return Stream.of(
            Stream.of(name()),
            traits.toolsets().stream().map(set -> "toolset:" + set),
            tool.builtInToolset().stream()
                .flatMap(set -> Stream.of(set.selector(), BuiltInToolset.PREFIX + name())))
        .flatMap(Function.identity())
        .map(selector -> selector.toLowerCase(Locale.ROOT))
        .toList();
  }

  @Override
  public List<String> roleSelectors() {
    if (tool.builtInToolset().isPresent()) {
      return selectors().stream().filter(name -> name.startsWith(BuiltInToolset.PREFIX)).toList();
    }
    return writes()
        ? selectors()
        : Stream.concat(selectors().stream(), Stream.of(Role.USUAL_TOOLS)).toList();
  }

  @Override
  public Optional<NamedLibraries> libraries() {
    return libraries;
  }

  boolean isAmong(Collection<String> selected) {
    return !Collections.disjoint(selectors(), selected);
  }

  Tool<A, R> tool() {
    return tool;
  }

  Envelope<? super R> envelope() {
    return tool.envelope();
  }

  A bind(Call call) {
    ObjectNode given = ToolJson.MAPPER.valueToTree(call.arguments());
    SentArguments sent = new SentArguments(name());
    if (!isFromYaml()) {
      SentArguments.dropBlanks(given, ownArguments);
    }
    sent.readJsonTexts(given, ownArguments);
    tool.respell(given);
    // A value that came under another name has only now met its schema.
    sent.readJsonTexts(given, ownArguments);
    given.forEachEntry(this::requireInRange);
    Collection<String> known = ownArguments.path("properties").propertyNames();
    List<Error> errors = validator.validate(given.retain(known));
    if (!errors.isEmpty()) {
      throw invalid(
          errors.stream()
              .limit(MAX_PROBLEMS)
              .map(error -> (place(error) + " " + error.getMessage()).strip())
              .collect(Collectors.joining("; ")));
    }
    // Some clients add arguments of their own, so an unknown one is no error; but it may be a slip.
    call.arguments().keySet().stream()
        .filter(name -> tool.vocabulary() == Vocabulary.DB2I && !known.contains(name))
        .limit(MAX_PROBLEMS)
        .forEach(
            name ->
                call.warn(
                    "The unknown argument \"%s\" was ignored. %s takes: %s."
                        .formatted(name, spec.name(), String.join(", ", known))));
    if (isFromYaml()) {
      // No record can hold the arguments of such a tool, so it reads them from the call.
      given.forEachEntry(
          (name, value) ->
              call.arguments().put(name, Json.MAPPER.treeToValue(value, Object.class)));
    }
    try {
      return ToolJson.MAPPER.treeToValue(given, spec.arguments());
    } catch (JacksonException e) {
      throw invalid(e.getPath().get(0).getPropertyName() + ": the number is out of range");
    }
  }

  /** The validator throws when it compares a whole number of over 64 bits with a bound. */
  private void requireInRange(String name, JsonNode value) {
    JsonNode schema = ownArguments.path("properties").path(name);
    boolean whole =
        schema
            .path("items")
            .path("type")
            .asString(schema.path("type").asString(""))
            .equals("integer");
    for (JsonNode number : value.isArray() ? value.values() : List.of(value)) {
      if (whole && number.isNumber() && number.decimalValue().abs().compareTo(LARGEST) > 0) {
        throw invalid(name + ": the number is out of range");
      }
    }
  }

  private static String place(Error error) {
    String pointer = error.getInstanceLocation().toString();
    return pointer.isEmpty() ? "" : pointer.substring(1) + ":";
  }

  private Failure invalid(String problems) {
    return new InvalidArguments(name(), problems);
  }
}
