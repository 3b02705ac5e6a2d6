package io.db2imcp.web.signin;

import io.db2imcp.config.Product;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.ui.UiFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;

/**
 * A company's name, logo, colour and font on the sign-in page. All of it is inside the page, which
 * therefore loads nothing and works with the console switched off.
 *
 * @param logo a data URL. An SVG file that is shown as an image can run no script
 */
record PageLook(String name, String logo, String style) {
  private static final int MAX_KILOBYTES = 200;

  static PageLook read(SettingSource source) {
    String icon = UiFiles.read("console/icon.svg");
    return new PageLook(
        source.text("MCP_OAUTH_BRAND_NAME").orElse(Product.NAME),
        file(source, "MCP_OAUTH_LOGO", Map.of("svg", "image/svg+xml", "png", "image/png"))
            .orElse(dataUrl("image/svg+xml", icon.getBytes(StandardCharsets.UTF_8))),
        UiFiles.read("result/theme.css")
            + UiFiles.read("signin/page.css")
            + accent(source)
            + font(source));
  }

  private static String accent(SettingSource source) {
    Optional<String> light = colour(source, "MCP_OAUTH_ACCENT");
    Optional<String> dark = colour(source, "MCP_OAUTH_ACCENT_DARK").or(() -> light);
    return light.map(colour -> accent("light", colour)).orElse("")
        + dark.map(colour -> accent("dark", colour)).orElse("");
  }

  /** The button's text is white on a dark colour, and black on a light one. */
  private static String accent(String scheme, String colour) {
    return "@media (prefers-color-scheme: %s) { :root { --accent: %s; --on-accent: lch(from %2$s calc((50 - l) * 1000) 0 0); } }\n"
        .formatted(scheme, colour);
  }

  private static Optional<String> colour(SettingSource source, String setting) {
    return source.text(setting, "#(\\p{XDigit}{3}){1,2}", "a colour such as #3159E8");
  }

  private static String font(SettingSource source) {
    String name = "([\\p{L}\\p{N} _-]+|\"[\\p{L}\\p{N} _-]+\"|'[\\p{L}\\p{N} _-]+')";
    String families =
        source
            .text(
                "MCP_OAUTH_FONT_FAMILY",
                name + "(\\s*,\\s*" + name + ")*",
                "a list of fonts such as Arial, sans-serif")
            .orElse("system-ui, sans-serif");
    return file(source, "MCP_OAUTH_FONT_FILE", Map.of("woff2", "font/woff2"))
        .map(
            url ->
                "@font-face { font-family: Brand; src: url(%s); } :root { --font-sans: Brand, %s; }"
                    .formatted(url, families))
        .orElse(":root { --font-sans: %s; }".formatted(families));
  }

  private static Optional<String> file(
      SettingSource source, String setting, Map<String, String> types) {
    return source.text(setting).map(name -> dataUrl(setting, name, types));
  }

  private static String dataUrl(String setting, String file, Map<String, String> types) {
    String type = types.get(FilenameUtils.getExtension(file).toLowerCase(Locale.ROOT));
    if (type == null) {
      String endings = String.join(" or .", new TreeSet<>(types.keySet()));
      throw SettingSource.invalid(setting, "a file whose name ends in ." + endings, file);
    }
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      byte[] content = in.readNBytes(MAX_KILOBYTES * 1024);
      if (in.read() >= 0) {
        throw SettingSource.invalid(setting, "a file of at most " + MAX_KILOBYTES + " KB", file);
      }
      return dataUrl(type, content);
    } catch (IOException e) {
      throw new SettingException(setting, "names a file that cannot be read: " + file);
    }
  }

  private static String dataUrl(String type, byte[] content) {
    return "data:" + type + ";base64," + Base64.getEncoder().encodeToString(content);
  }
}
