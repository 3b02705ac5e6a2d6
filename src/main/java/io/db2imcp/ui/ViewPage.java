package io.db2imcp.ui;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;

/** The result view as one page, whose policy lets it run its own code and fetch nothing. */
public final class ViewPage {
  public static final String HTML = assemble();

  private ViewPage() {}

  private static String assemble() {
    String style =
        UiFiles.read("result/theme.css")
            + UiFiles.read("result/result.css")
            + UiFiles.read("view/view.css");
    String library = UiFiles.read(UiFiles.CHART_LIBRARY);
    String script = ScriptBundler.joined("view/view.js");
    String policy =
        "default-src 'none'; script-src %s %s; style-src %s; base-uri 'none'; form-action 'none'"
            .formatted(hash(library), hash(script), hash(style));
    return UiFiles.page(
        "view/view.html",
        Map.of("policy", policy, "style", style, "library", library, "script", script));
  }

  private static String hash(String inline) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(inline.getBytes(StandardCharsets.UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
