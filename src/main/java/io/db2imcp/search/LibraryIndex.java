package io.db2imcp.search;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.json.Json;
import java.util.List;
import java.util.Map;

/**
 * All that one library holds, whoever may see it.
 *
 * @param files a file's place in this list is its number in the phrases
 * @param byName under SQL names and system names
 * @param gaps sentences that say what could not be read. They name no file
 */
record LibraryIndex(
    Library library,
    List<IndexedFile> files,
    Map<String, IndexedFile> byName,
    PhraseIndex phrases,
    List<String> gaps) {
  /** A file's records and strings, on average. */
  private static final int BYTES_FOR_A_FILE = 700;

  List<LibraryContents.Field> columns(IndexedFile file) {
    return List.of(
        Json.MAPPER.readValue(phrases.attachment(file.columnsAt()), LibraryContents.Field[].class));
  }

  long bytes() {
    return phrases.bytes() + (long) BYTES_FOR_A_FILE * files.size();
  }
}
