package io.db2imcp.tools;

import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a tool differs from a built-in one that reads the system of the caller's choice.
 *
 * @param writes whether it can change anything. This decides rights; annotations only inform
 * @param usesSystem false if it asks no system, and so takes no {@code system} argument
 * @param pinnedSystem the only system that it asks
 * @param annotations written as the tool's MCP annotations
 * @param meta written as the tool's {@code _meta}
 */
public record Traits(
    boolean writes,
    boolean usesSystem,
    @Nullable String pinnedSystem,
    List<String> toolsets,
    Object annotations,
    @Nullable Object meta) {

  public static final Traits READS =
      new Traits(false, true, null, List.of(), new Hints(true, false, true, false), null);

  /** MCP's standard annotations. A null one is left out. */
  public record Hints(
      boolean readOnlyHint,
      boolean destructiveHint,
      @OmitIfNull @Nullable Boolean idempotentHint,
      boolean openWorldHint) {}

  public Traits withoutSystem() {
    return new Traits(writes, false, null, toolsets, annotations, meta);
  }

  public Traits withAnnotations(Object others) {
    return new Traits(writes, usesSystem, pinnedSystem, toolsets, others, meta);
  }

  public Traits withMeta(@Nullable Object other) {
    return new Traits(writes, usesSystem, pinnedSystem, toolsets, annotations, other);
  }
}
