package io.db2imcp.tools.db2i;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.Tool;

/** A tool of the {@code /mcp} endpoint, whose results are wrapped as mcp-server-db2i wraps them. */
public interface Db2iTool<A extends Record, R extends Record> extends Tool<A, R> {
  @Override
  default Vocabulary vocabulary() {
    return Vocabulary.DB2I;
  }

  @Override
  default Envelope<? super R> envelope() {
    return Db2iEnvelope.INSTANCE;
  }
}
