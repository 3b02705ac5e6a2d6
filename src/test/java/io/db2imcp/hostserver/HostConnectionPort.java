package io.db2imcp.hostserver;

/** What a TLS client meets at port 9480, where IBM i 7.6 has its host connection server. */
public enum HostConnectionPort {
  /** The port mapper does not know the service, as before 7.6. */
  UNMAPPED,
  /** Nothing listens, as when that server is not started. */
  REFUSED,
  /** A connection gets no answer at all, as behind a firewall. */
  DROPPED;

  static final int NUMBER = 9480;
}
