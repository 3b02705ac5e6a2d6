package io.db2imcp.tools.request;

/** Tells a client that asked for it how far a long call has come. Any thread may report. */
public interface Progress {
  Progress NONE = (done, message) -> {};

  /**
   * @param done more than in the last report
   */
  void report(long done, String message);
}
