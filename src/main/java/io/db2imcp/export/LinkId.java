package io.db2imcp.export;

import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.RandomUtils;

/** The secret in a download link. Neither the export folder nor a log holds all of it. */
public record LinkId(String secret) {

  private static final int SHOWN = 8;

  static LinkId random() {
    byte[] bits = RandomUtils.secure().randomBytes(32);
    return new LinkId(Base64.getUrlEncoder().withoutPadding().encodeToString(bits));
  }

  /** A hash, so that no text in a URL can become a path, and no listing can become a link. */
  String folderName() {
    return DigestUtils.sha256Hex(secret);
  }

  static boolean isFolderName(String name) {
    return name.matches("[0-9a-f]{64}");
  }

  /** Enough to find an export in the audit trail. */
  @Override
  public String toString() {
    return secret.substring(0, Math.min(secret.length(), SHOWN));
  }
}
