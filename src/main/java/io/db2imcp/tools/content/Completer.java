package io.db2imcp.tools.content;

import io.db2imcp.tools.request.GrantedTools;
import java.util.List;
import java.util.Map;

/** Proposes values for the arguments of prompts and resource templates. */
public interface Completer extends ContentProvider {
  /**
   * @param typed what the user has typed so far
   * @param chosen the other arguments that have a value already
   */
  List<String> values(
      String argument, String typed, Map<String, String> chosen, GrantedTools granted);
}
