package io.db2imcp.mcp;

import io.db2imcp.failure.Failure;
import io.db2imcp.json.Json;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.tools.budget.ResultBudget;
import io.db2imcp.tools.content.ContentProviders;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.registry.Dispatcher;
import io.db2imcp.tools.request.GrantedTools;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.ListResourceTemplatesResult;
import io.modelcontextprotocol.modern.McpSchema.ListResourcesResult;
import io.modelcontextprotocol.modern.McpSchema.ReadResourceResult;
import io.modelcontextprotocol.modern.McpSchema.Resource;
import io.modelcontextprotocol.modern.McpSchema.ResourceTemplate;
import io.modelcontextprotocol.modern.McpSchema.TextResourceContents;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;

/** Lists and reads resources. What is offered varies by caller, so no answer may be shared. */
record ResourceMethods(ContentProviders providers) implements MethodGroup.Handler {
  static final String LIST = "resources/list";

  private static final int PAGE_SIZE = 1000;

  /** What a page needs besides its entries and its cursor. */
  private static final int PAGE_OVERHEAD = 300;

  @Override
  public McpSchema.Result answer(String method, Params params, Dispatcher dispatcher) {
    return switch (method) {
      case LIST -> list(params.cursor(), dispatcher.granted());
      case "resources/templates/list" -> templates(dispatcher.granted());
      default -> read(params.text("uri"), dispatcher);
    };
  }

  /** A cursor is the address of a page's first entry, so a reload makes it skip nothing. */
  private McpSchema.Result list(String cursor, GrantedTools granted) {
    List<Resource> resources =
        providers
            .resources(granted)
            .flatMap(family -> family.list(granted).stream())
            .map(
                entry ->
                    Resource.builder(entry.uri(), entry.name())
                        .description(entry.description())
                        .mimeType(entry.mimeType())
                        .meta(entry.meta())
                        .build())
            .toList();
    List<Resource> rest =
        resources.stream()
            .dropWhile(resource -> !cursor.isEmpty() && !resource.uri().equals(cursor))
            .toList();
    if (rest.isEmpty() && !cursor.isEmpty()) {
      throw McpException.invalidParams("Unknown cursor. Leave it out to start the list again.");
    }
    int count = pageSize(rest, ResultBudget.of(granted, AnswerSpace.NO_BUDGET));
    return ListResourcesResult.builder(rest.subList(0, count))
        .nextCursor(count < rest.size() ? rest.get(count).uri() : null)
        .ttlMs(0L)
        .cacheScope(CacheScope.PRIVATE)
        .build();
  }

  private static int pageSize(List<Resource> rest, ResultBudget budget) {
    int most = Math.min(rest.size(), PAGE_SIZE);
    long size = PAGE_OVERHEAD;
    for (int count = 0; count < most; count++) {
      size += Json.MAPPER.writeValueAsString(rest.get(count)).length() + 1;
      if (size > budget.characters() && count > 0) {
        return count;
      }
    }
    return most;
  }

  private McpSchema.Result templates(GrantedTools granted) {
    List<ResourceTemplate> templates =
        providers
            .resources(granted)
            .flatMap(family -> family.templates(granted).stream())
            .map(
                entry ->
                    ResourceTemplate.builder(entry.uri(), entry.name())
                        .description(entry.description())
                        .mimeType(entry.mimeType())
                        .meta(entry.meta())
                        .build())
            .toList();
    return ListResourceTemplatesResult.builder(templates)
        .ttlMs(0L)
        .cacheScope(CacheScope.PRIVATE)
        .build();
  }

  private McpSchema.Result read(String uri, Dispatcher dispatcher) {
    GrantedTools granted = dispatcher.granted();
    ResultBudget budget = ResultBudget.of(granted, AnswerSpace.NO_BUDGET);
    Resources.Content content;
    try {
      content =
          providers
              .resources(granted)
              .flatMap(
                  family ->
                      family
                          .read(uri, granted)
                          .map(whole -> budget.resource(whole, family.howToGetTheRest()))
                          .stream())
              .findFirst()
              .orElseThrow(
                  () -> dispatcher.refuse("resource:" + uri, Errors.resourceNotFound(uri, uri)));
    } catch (Failure failure) {
      throw failure.kind() == Failure.Kind.NOT_FOUND
          ? Errors.resourceNotFound(uri, failure.getMessage())
          : Errors.of(failure);
    }
    return ReadResourceResult.builder(List.of(contents(uri, content)))
        .ttlMs(0L)
        .cacheScope(CacheScope.PRIVATE)
        .build();
  }

  private static McpSchema.ResourceContents contents(String uri, Resources.Content content) {
    if (content.asBlob()) {
      String blob =
          Base64.getEncoder().encodeToString(content.text().getBytes(StandardCharsets.UTF_8));
      return McpSchema.BlobResourceContents.builder(uri, blob)
          .mimeType(content.mimeType())
          .meta(content.meta())
          .build();
    }
    return TextResourceContents.builder(uri, content.text())
        .mimeType(content.mimeType())
        .meta(content.meta())
        .build();
  }
}
