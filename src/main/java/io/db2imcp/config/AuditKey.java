package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The secret that seals audit records. It never prints. */
public final class AuditKey {
  public static final String SETTING = "MCP_AUDIT_KEY";
  private static final String FILE_SETTING = SETTING + "_FILE";
  private static final int MIN_LENGTH = 32;

  private final String secret;

  private AuditKey(String setting, String text) {
    // An editor's byte order mark and line end are no part of the key.
    secret = text.replace("\uFEFF", "").strip();
    if (secret.length() < MIN_LENGTH) {
      throw new SettingException(
          setting, "must give a key of at least 32 characters, as `openssl rand -hex 32` prints.");
    }
  }

  /** MCP_AUDIT_KEY_FILE wins over MCP_AUDIT_KEY. */
  public static Optional<AuditKey> read(SettingSource source) {
    return source
        .text(FILE_SETTING)
        .map(file -> fromFile(FILE_SETTING, Path.of(file)))
        .or(() -> source.text(SETTING).map(text -> new AuditKey(SETTING, text)));
  }

  public static AuditKey fromFile(String setting, Path file) {
    try {
      return new AuditKey(setting, Files.readString(file));
    } catch (IOException e) {
      throw new SettingException(setting, "names a file that cannot be read as text: " + file);
    }
  }

  public byte[] bytes() {
    return secret.getBytes(StandardCharsets.UTF_8);
  }
}
