package io.db2imcp.ui;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.text.StringSubstitutor;

/** Reads the files of the pages, by paths such as {@code result/grid.js}. */
public final class UiFiles {
  static final String CHART_LIBRARY = "chart-library.js";

  /** The versions are those of pom.xml. */
  private static final String CHART_JS = "/META-INF/resources/webjars/chart.js/4.4.1/";

  private static final String CODE_MIRROR = "/META-INF/resources/webjars/codemirror/5.65.19/";

  /** Each is served as one file, joined from these files of its WebJar. */
  private static final Map<String, List<String>> LIBRARIES =
      Map.of(
          CHART_LIBRARY,
          List.of(CHART_JS + "dist/chart.umd.js"),
          "editor-library.js",
          List.of(
              CODE_MIRROR + "lib/codemirror.js",
              CODE_MIRROR + "mode/sql/sql.js",
              CODE_MIRROR + "addon/display/placeholder.js",
              CODE_MIRROR + "addon/edit/matchbrackets.js",
              CODE_MIRROR + "addon/hint/show-hint.js",
              CODE_MIRROR + "addon/runmode/runmode.js"),
          "editor-library.css",
          List.of(CODE_MIRROR + "lib/codemirror.css", CODE_MIRROR + "addon/hint/show-hint.css"));

  /** No path of this form can lead out of the folder. */
  private static final Pattern PATH = Pattern.compile("([a-z]+/){1,2}[a-z-]+\\.[a-z]+");

  private UiFiles() {}

  /** Empty if there is no such file. The path may be anything that a browser sent. */
  public static Optional<String> find(String path) {
    List<String> parts = LIBRARIES.get(path);
    if (parts != null) {
      return Optional.of(
          parts.stream()
              .map(part -> resource(part).orElseThrow(() -> lacking(part)))
              .collect(Collectors.joining("\n")));
    }
    return PATH.matcher(path).matches() ? resource("/ui/" + path) : Optional.empty();
  }

  /** An HTML file, with each {@code ${name}} replaced by its value as it stands. */
  public static String page(String path, Map<String, String> values) {
    return new StringSubstitutor(values).setDisableSubstitutionInValues(true).replace(read(path));
  }

  public static String read(String path) {
    return find(path).orElseThrow(() -> lacking("ui/" + path));
  }

  /** What a Content-Security-Policy names in order to allow this inline script or style. */
  public static String hashSource(String inline) {
    return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(inline)) + "'";
  }

  private static IllegalStateException lacking(String name) {
    return new IllegalStateException("The WAR lacks " + name);
  }

  private static Optional<String> resource(String name) {
    try (InputStream in = UiFiles.class.getResourceAsStream(name)) {
      return in == null
          ? Optional.empty()
          : Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
