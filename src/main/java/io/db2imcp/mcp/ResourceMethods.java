package io.db2imcp.mcp;

import io.db2imcp.failure.Failure;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.tools.budget.ResultBudget;
import io.db2imcp.tools.content.ContentProviders;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.registry.Dispatcher;
import io.db2imcp.tools.request.GrantedTools;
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
  @Override
  public McpSchema.Result answer(String method, Params params, Dispatcher dispatcher) {
    return switch (method) {
      case "resources/list" -> list(dispatcher.granted());
      case "resources/templates/list" -> templates(dispatcher.granted());
      default -> read(params.text("uri"), dispatcher);
    };
  }

  private McpSchema.Result list(GrantedTools granted) {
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
    return ListResourcesResult.builder(resources).ttlMs(0L).cacheScope(CacheScope.PRIVATE).build();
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
