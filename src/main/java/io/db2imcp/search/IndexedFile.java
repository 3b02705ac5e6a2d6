package io.db2imcp.search;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.index.Keys;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table, view, file or alias, as the index has it.
 *
 * @param key the primary key, or the fields of a DDS key
 * @param keysItsBase whether it is a UNIQUE logical file over all the rows of one physical file
 * @param bases what a logical file or an alias stands for, where the catalog tells
 * @param columnsAt where the library's index keeps its columns
 * @param layout a hash of its columns' names, which a copy shares with its original
 * @param sidelined the word, such as "backup", by which it seems not to be the live data
 */
record IndexedFile(
    Table table,
    List<String> key,
    boolean keysItsBase,
    List<TableName> bases,
    List<Keys.Foreign> foreignKeys,
    int columnsAt,
    int layout,
    @Nullable String sidelined) {
  /** A work order and a work center are live data, and a work file is not. */
  private static final Pattern SIDELINED =
      Pattern.compile(
          "\\b(backup|copy|save|old|obsolete|temporary|test|archive|purge|staging|workfile|work(?! (order|center|day|hour|time|shift)))\\b");

  static @Nullable String sidelinedBy(Table table) {
    List<String> pieces = Lexicon.pieces(table.name());
    Matcher word =
        SIDELINED.matcher(
            writtenOut(Lexicon.words(Objects.toString(table.text(), "")))
                + ", "
                + (pieces.size() > 1 ? writtenOut(pieces) : ""));
    return word.find() ? word.group(1) : null;
  }

  private static String writtenOut(List<String> words) {
    return words.stream()
        .map(
            word ->
                Lexicon.writtenOut(word).isEmpty()
                    ? word
                    : String.join(" ", Lexicon.writtenOut(word)))
        .collect(Collectors.joining(" "));
  }

  /**
   * Its own key, or else the shortest that one of these logical files gives it.
   *
   * @param columns its own. A key with a field that they lack is the logical file's alone
   */
  List<String> keyAmong(List<IndexedFile> logicalFiles, List<LibraryContents.Field> columns) {
    if (!key.isEmpty()) {
      return key;
    }
    Map<String, String> names = new HashMap<>();
    columns.forEach(column -> names.put(column.systemName(), column.name()));
    return logicalFiles.stream()
        .filter(file -> file.keysItsBase && names.keySet().containsAll(file.key))
        .min(
            Comparator.<IndexedFile>comparingInt(file -> file.key.size())
                .thenComparing(file -> file.table.qualifiedName()))
        .map(file -> file.key.stream().map(field -> names.getOrDefault(field, field)).toList())
        .orElse(key);
  }

  /** As CUSMSTSV is of CUSMST: it has the other's columns, and its name with an ending. */
  boolean looksLikeCopyOf(IndexedFile other) {
    return other != this
        && layout == other.layout
        && holdsRows(table)
        && table.library().equals(other.table.library())
        && table.name().startsWith(other.table.name());
  }

  /** Whether it is another way to the rows and columns of other files. */
  static boolean isIndirect(Table table) {
    return table.kind() == TableKind.LOGICAL_FILE || table.kind() == TableKind.ALIAS;
  }

  static boolean holdsRows(Table table) {
    return !isIndirect(table) && table.kind() != TableKind.VIEW;
  }
}
