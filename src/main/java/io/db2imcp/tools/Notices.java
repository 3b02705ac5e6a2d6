package io.db2imcp.tools;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reader must learn before a result's data.
 *
 * @param truncated true if the result was cut and has no field of its own to say so; else null
 */
public record Notices(List<String> warnings, @Nullable Boolean truncated) {
  public @Nullable List<String> warningsOrNull() {
    return warnings.isEmpty() ? null : warnings;
  }
}
