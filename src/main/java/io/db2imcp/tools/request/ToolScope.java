package io.db2imcp.tools.request;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What must be known of a tool to decide who may use it, and on which systems. */
public interface ToolScope {
  String name();

  /** The entries of a role's {@code tools} that grant it, in lower case. */
  List<String> roleSelectors();

  /** False if every caller who has a role may use it. */
  boolean needsGrant();

  boolean writes();

  /** The only system that it asks; null if it asks the one that the caller chooses. */
  @Nullable String pinnedSystem();

  /** Whether its {@code system} argument chooses the system. */
  boolean takesSystem();

  /** A tool from YAML may have a parameter of its own that is called system or context. */
  boolean declares(String argument);

  /** The arguments that it binds to a statement of its own. */
  default Set<String> boundArguments() {
    return Set.of();
  }

  boolean isFromYaml();

  /** The libraries that its own statement names. Empty if the statement cannot be read. */
  Optional<NamedLibraries> libraries();
}
