package io.db2imcp.config.source;

/** A setting that stops the start. The message names it and says what it takes. */
public final class SettingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String subject;

  public SettingException(String name, String problem) {
    super(name + " " + problem, null, false, false);
    subject = name;
  }

  /** The setting, or the place in a file, without the value that the message may quote. */
  public String subject() {
    return subject;
  }
}
