package io.db2imcp.tools;

import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.Schemas;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.reflect.TypeUtils;
import tools.jackson.databind.node.ObjectNode;

/**
 * Something that an agent can call. Any CDI bean of this type is offered. Its schemas are derived
 * from the two records: a component is snake_case in JSON, and optional if it is {@code @Nullable}.
 *
 * @param <A> its arguments
 * @param <R> its result
 */
public interface Tool<A extends Record, R extends Record> {
  /** How a tool presents itself. */
  record Spec<A, R>(
      String name, String title, String description, Class<A> arguments, Class<R> result) {}

  /** From {@link ToolInfo} and the type arguments. A tool from YAML overrides this. */
  @SuppressWarnings("unchecked")
  default Spec<A, R> spec() {
    ToolInfo info = getClass().getAnnotation(ToolInfo.class);
    Map<TypeVariable<?>, Type> records = TypeUtils.getTypeArguments(getClass(), Tool.class);
    TypeVariable<?>[] parameters = Tool.class.getTypeParameters();
    return new Spec<>(
        info.name(),
        info.title(),
        info.description(),
        (Class<A>) Objects.requireNonNull(records.get(parameters[0])),
        (Class<R>) Objects.requireNonNull(records.get(parameters[1])));
  }

  /** Only the gateway calls this, so that no call escapes its interceptors. */
  R call(A arguments, Call call);

  Vocabulary vocabulary();

  /** Whether the settings that this tool depends on are switched on. */
  default boolean isOn(Settings settings) {
    return true;
  }

  /** The toolset that must be switched on for this tool, and that a role must name to grant it. */
  default Optional<BuiltInToolset> builtInToolset() {
    return Optional.empty();
  }

  /**
   * True for a tool that is left out wherever a YAML tool has its name, at either endpoint. A role
   * or a setting that was written before this tool existed means the YAML tool by that name.
   */
  default boolean yieldsItsName() {
    return builtInToolset().isPresent();
  }

  /** False for a tool that every caller with a role may use. It must show no data. */
  default boolean needsGrant() {
    return true;
  }

  /** The operator's statement that it runs. A policy offers it only with the libraries it names. */
  default Optional<String> statement() {
    return Optional.empty();
  }

  /**
   * The arguments that it binds to a statement of its own. The audit record leaves them out of
   * {@code args}, since MCP_AUDIT_PARAMS governs such values.
   */
  default Set<String> boundArguments() {
    return Set.of();
  }

  default Traits traits() {
    return Traits.READS;
  }

  Envelope<? super R> envelope();

  /** The description, which may point to other tools and definitions that this caller has. */
  default String description(GrantedTools granted) {
    return spec().description();
  }

  /** A tool from YAML overrides this, since no record can name its arguments. */
  default ObjectNode argumentSchema() {
    return Schemas.ofArguments(spec().arguments());
  }

  /** Rewrites, before the schema is checked, other spellings that can mean only one thing. */
  default void respell(ObjectNode arguments) {}
}
