package io.db2imcp.definitions.yaml;

import io.db2imcp.config.source.SettingException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Files, folders and glob patterns, as a setting lists them.
 *
 * @param setting what messages call the list
 */
public record YamlPaths(String setting, List<String> entries) {
  private static final int MAX_FILES = 1000;

  /** The folders before the first wildcard, and the rest. */
  private static final Pattern GLOB = Pattern.compile("([^*?{\\[]*/)?(.*[*?{\\[].*)");

  /**
   * Each entry's files, sorted by path. A file that is reached twice counts once.
   *
   * @throws SettingException if an entry yields no file
   */
  public List<Path> files() {
    Map<Path, Path> files = new LinkedHashMap<>();
    for (String entry : entries) {
      try {
        for (Path file : filesOf(entry)) {
          files.putIfAbsent(file.toRealPath(), file);
        }
      } catch (IOException e) {
        throw problem(entry, "cannot be read: " + e);
      } catch (PatternSyntaxException e) {
        throw problem(entry, "is not a valid pattern: " + e.getDescription() + ".");
      }
    }
    return List.copyOf(files.values());
  }

  private List<Path> filesOf(String entry) throws IOException {
    Matcher glob = GLOB.matcher(entry);
    boolean isGlob = glob.matches();
    Path start = Path.of(!isGlob ? entry : glob.group(1) == null ? "." : glob.group(1));
    if (!Files.exists(start)) {
      throw problem(entry, "does not exist (looked for " + start.toAbsolutePath() + ").");
    }
    if (!Files.isDirectory(start)) {
      return List.of(start);
    }
    List<Path> found = walk(start, isGlob ? matcher(glob.group(2)) : any -> true);
    if (found.isEmpty() || found.size() > MAX_FILES) {
      String count = found.isEmpty() ? "no" : "more than " + MAX_FILES;
      throw problem(entry, "holds " + count + " .yaml or .yml files.");
    }
    return found;
  }

  /** As in shells, two stars may stand for no folder at all. Java's want at least one. */
  private static PathMatcher matcher(String glob) {
    return FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
  }

  /** Dot entries are editors' copies, and the folders behind a Kubernetes ConfigMap's links. */
  private static List<Path> walk(Path start, PathMatcher wanted) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        start,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(start) && folder.getFileName().toString().startsWith(".")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml")
                && wanted.matches(start.relativize(file))) {
              found.add(file);
            }
            return found.size() > MAX_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
          }
        });
    found.sort(Comparator.comparing(Path::toString));
    return found;
  }

  private SettingException problem(String entry, String cause) {
    return new SettingException(setting, "names " + entry + ", which " + cause);
  }
}
