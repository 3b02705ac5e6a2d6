package io.db2imcp.demo.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreTool;

/** The file of a database that is not open. */
record DatabaseFile(Path path) {
  /** A smaller file is not worth opening once more. */
  private static final long SMALL = 16L << 20;

  private static final int HALF = 50;

  void shrinkIfMostlyUnused() throws IOException {
    if (Files.size(path) > SMALL && percentUsed() < HALF) {
      shrink();
    }
  }

  /** H2 writes a copy, which takes the file's name only when it is whole. */
  void shrink() {
    MVStoreTool.compact(path.toString(), false);
  }

  private int percentUsed() {
    try (MVStore store = new MVStore.Builder().fileName(path.toString()).readOnly().open()) {
      return store.getFillRate() * store.getFileStore().getChunksFillRate() / 100;
    }
  }
}
