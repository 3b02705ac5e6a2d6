package io.db2imcp.tools.db2i.business;

import io.db2imcp.tools.Call;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.db2i.Meaning;
import io.db2imcp.tools.intercept.Gateway;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.ToolJson;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every annotation, for a client to attach to a conversation. */
@Dependent
record BusinessContextResource(Gateway gateway) implements Resources {
  private static final Entry ENTRY =
      new Entry(
          "db2i://business-context",
          "business_context",
          "What the tables mean to the business, their usual filters, and how they join.",
          "application/json");

  private record Everything(List<Meaning> data, int count) {}

  @Inject
  BusinessContextResource {}

  /** First, since it is the one to attach if a user attaches only one. */
  @Override
  public int rank() {
    return -1;
  }

  @Override
  public String howToGetTheRest() {
    return "Call get_business_context with an entity or a table.";
  }

  @Override
  public List<Entry> list(GrantedTools granted) {
    return granted.has(GetBusinessContext.NAME) ? List.of(ENTRY) : List.of();
  }

  @Override
  public Optional<Content> read(String uri, GrantedTools granted) {
    return granted
        .find(GetBusinessContext.NAME)
        .filter(tool -> uri.equals(ENTRY.uri()))
        .map(
            tool ->
                gateway.read(
                    new Call("resource:" + ENTRY.name(), tool, Map.of(), granted),
                    BusinessContextResource::content));
  }

  private static Content content(Call call) {
    List<Meaning> all =
        GetBusinessContext.annotations(call.granted()).stream().map(Meaning::of).toList();
    call.facts().rows(all.size(), false);
    return new Content(
        ENTRY.mimeType(), ToolJson.MAPPER.writeValueAsString(new Everything(all, all.size())));
  }
}
