package io.db2imcp.tools.content;

import io.db2imcp.failure.Failure;

/** The failure of a resource whose clients expect a JSON-RPC error code of its own. */
public final class CodedFailure extends Failure {
  private static final long serialVersionUID = 1L;

  private final int code;

  public CodedFailure(int code, String message) {
    super(Kind.OTHER, message);
    this.code = code;
  }

  public int code() {
    return code;
  }
}
