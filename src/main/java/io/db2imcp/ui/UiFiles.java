package io.db2imcp.ui;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.StringSubstitutor;

/** Reads the files of the pages, by paths such as {@code result/grid.js}. */
public final class UiFiles {
  static final String CHART_LIBRARY = "chart-library.js";

  /** The version is that of pom.xml. */
  private static final String WEBJAR =
      "/META-INF/resources/webjars/chart.js/4.4.1/dist/chart.umd.js";

  /** No path of this form can lead out of the folder. */
  private static final Pattern PATH = Pattern.compile("([a-z]+/){1,2}[a-z-]+\\.[a-z]+");

  private UiFiles() {}

  /** Empty if there is no such file. The path may be anything that a browser sent. */
  public static Optional<String> find(String path) {
    if (path.equals(CHART_LIBRARY)) {
      return resource(WEBJAR);
    }
    return PATH.matcher(path).matches() ? resource("/ui/" + path) : Optional.empty();
  }

  /** An HTML file, with each {@code ${name}} replaced by its value as it stands. */
  public static String page(String path, Map<String, String> values) {
    return new StringSubstitutor(values).setDisableSubstitutionInValues(true).replace(read(path));
  }

  public static String read(String path) {
    return find(path).orElseThrow(() -> new IllegalStateException("The WAR lacks ui/" + path));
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
