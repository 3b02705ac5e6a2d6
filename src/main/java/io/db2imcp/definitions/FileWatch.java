package io.db2imcp.definitions;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.definitions.yaml.YamlPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notices changes by looking at the files again and again. Unlike the operating system's events,
 * that works through renames, swapped links and network shares alike. Not thread-safe.
 */
final class FileWatch {
  /** A link's target counts, since a ConfigMap changes nothing else about the names in it. */
  private record Stamp(Path target, @Nullable Object identity, long size, FileTime modified) {}

  private record State(List<Stamp> files, @Nullable String problem) {}

  private final List<YamlPaths> watched;
  private State seen;

  private boolean isAsReported = true;

  FileWatch(List<YamlPaths> watched) {
    this.watched = watched;
    seen = look(watched);
  }

  /** True once for each change, when the files have stayed as they are since the call before. */
  boolean hasSettledChange() {
    State before = seen;
    seen = look(watched);
    isAsReported &= seen.equals(before);
    if (!seen.equals(before) || isAsReported) {
      return false;
    }
    isAsReported = true;
    return true;
  }

  /** Whether the last look found the files as they were when a change was last reported. */
  boolean isAsReported() {
    return isAsReported;
  }

  private static State look(List<YamlPaths> watched) {
    List<Stamp> stamps = new ArrayList<>();
    try {
      for (YamlPaths paths : watched) {
        for (Path file : paths.files()) {
          BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
          stamps.add(
              new Stamp(file.toRealPath(), now.fileKey(), now.size(), now.lastModifiedTime()));
        }
      }
      return new State(stamps, null);
    } catch (IOException | SettingException e) {
      return new State(stamps, e.toString());
    }
  }
}
