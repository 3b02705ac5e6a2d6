package io.db2imcp.config.source;

/** The server did not start, for a reason that the message or the log above it gives. */
public final class StartException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StartException(String message) {
    super(message, null, false, false);
  }
}
