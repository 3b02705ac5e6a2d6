package io.db2imcp.tools;

import java.util.Optional;

/** A result whose rows have no {@code offset}, but another way to those that a budget cuts. */
public interface Resumable {
  /** A sentence for the caller. Empty if this call's tool has no such way. */
  Optional<String> howToGetTheRest(Call call);
}
