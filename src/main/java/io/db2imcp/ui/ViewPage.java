package io.db2imcp.ui;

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
            .formatted(
                UiFiles.hashSource(library), UiFiles.hashSource(script), UiFiles.hashSource(style));
    return UiFiles.page(
        "view/view.html",
        Map.of("policy", policy, "style", style, "library", library, "script", script));
  }
}
