package io.db2imcp.tools.content;

import io.db2imcp.tools.request.GrantedTools;
import java.util.List;

/** What the server tells a model before its first call. */
public interface ServerInstructions extends ContentProvider {
  List<String> paragraphs(GrantedTools granted);
}
