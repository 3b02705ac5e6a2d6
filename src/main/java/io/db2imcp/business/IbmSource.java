package io.db2imcp.business;

/** An IBM i as IBM-format tools name it. Its credentials stay with the launcher. */
public record IbmSource(String name, String host, Origin origin) {
  /** IBM's own files all say this. While it is unset, they mean the system that there is. */
  private static final String DEFAULT_HOST = "${DB2i_HOST}";

  public boolean meansDefaultSystem() {
    return host.equals(DEFAULT_HOST);
  }
}
