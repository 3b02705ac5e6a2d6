package io.db2imcp.tools.db2i.prompt;

import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.content.Prompt;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import io.db2imcp.tools.request.GrantedTools;
import java.util.Map;
import java.util.Objects;

/** The text of a prompt, as numbered steps that name only the tools that the caller has. */
final class PromptText {
  static final Prompt.Argument SCHEMA = new Prompt.Argument("schema", "The library (schema).");
  static final Prompt.Argument TABLE = new Prompt.Argument("table", Docs.TABLE);

  private final GrantedTools granted;
  private final StringBuilder text;
  private int steps;

  PromptText(String task, GrantedTools granted) {
    this.granted = granted;
    text = new StringBuilder(task).append('\n');
  }

  /** The catalog's name for the prompt's library. It does not ask whether that exists. */
  static String allowedLibrary(Map<String, String> arguments, GrantedTools granted) {
    String library = VisibleCatalog.catalogName(value(SCHEMA, arguments));
    granted.open(granted.find(DescribeTable.NAME).orElseThrow(), null).catalog().require(library);
    return library;
  }

  static String value(Prompt.Argument argument, Map<String, String> arguments) {
    return Objects.requireNonNull(arguments.get(argument.name()));
  }

  PromptText step(String instruction) {
    text.append('\n').append(++steps).append(". ").append(instruction);
    return this;
  }

  /** A step that is left out if the caller lacks its tool. */
  PromptText call(String tool, String purpose) {
    return granted.has(tool) ? step("Call " + tool + " " + purpose) : this;
  }

  String end() {
    return text + "\n\nOnly read: do not write or run anything that changes data or objects.";
  }
}
