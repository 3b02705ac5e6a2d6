package io.db2imcp.tools.content;

import io.db2imcp.config.Vocabulary;

/** Provides resources, a prompt, completions or instructions at the endpoints of one vocabulary. */
public interface ContentProvider {
  default Vocabulary vocabulary() {
    return Vocabulary.DB2I;
  }

  /**
   * Its place in a list, the lowest first. Those of one rank are in the order of their class names.
   */
  default int rank() {
    return 0;
  }
}
