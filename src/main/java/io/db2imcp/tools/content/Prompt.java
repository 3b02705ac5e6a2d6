package io.db2imcp.tools.content;

import io.db2imcp.tools.request.GrantedTools;
import java.util.List;
import java.util.Map;

/** An MCP prompt of one user message. Any CDI bean of this type is offered. */
public interface Prompt extends ContentProvider {
  /** Every argument is required. */
  record Argument(String name, String description) {}

  /**
   * How a prompt presents itself.
   *
   * @param needs the tools without which it is not offered
   */
  record Spec(
      String name,
      String title,
      String description,
      List<Argument> arguments,
      List<String> needs) {}

  Spec spec();

  /**
   * @param arguments a value for each one declared
   */
  String text(Map<String, String> arguments, GrantedTools granted);
}
