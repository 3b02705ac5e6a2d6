package io.db2imcp.mcp;

import io.db2imcp.failure.Failure;
import io.db2imcp.tools.content.ContentProviders;
import io.db2imcp.tools.content.Prompt;
import io.db2imcp.tools.registry.Dispatcher;
import io.db2imcp.tools.request.GrantedTools;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.GetPromptResult;
import io.modelcontextprotocol.modern.McpSchema.ListPromptsResult;
import io.modelcontextprotocol.modern.McpSchema.PromptArgument;
import io.modelcontextprotocol.modern.McpSchema.PromptMessage;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists prompts and fills them in. */
record PromptMethods(ContentProviders providers) implements MethodGroup.Handler {
  @Override
  public McpSchema.Result answer(String method, Params params, Dispatcher dispatcher) {
    return method.equals("prompts/list") ? list(dispatcher.granted()) : get(params, dispatcher);
  }

  private McpSchema.Result list(GrantedTools granted) {
    List<McpSchema.Prompt> prompts =
        providers.prompts(granted).map(prompt -> listed(prompt.spec())).toList();
    return ListPromptsResult.builder(prompts).ttlMs(0L).cacheScope(CacheScope.PRIVATE).build();
  }

  private static McpSchema.Prompt listed(Prompt.Spec spec) {
    List<PromptArgument> arguments =
        spec.arguments().stream()
            .map(
                argument ->
                    PromptArgument.builder(argument.name())
                        .description(argument.description())
                        .required(true)
                        .build())
            .toList();
    return McpSchema.Prompt.builder(spec.name())
        .title(spec.title())
        .description(spec.description())
        .arguments(arguments)
        .build();
  }

  private McpSchema.Result get(Params params, Dispatcher dispatcher) {
    GrantedTools granted = dispatcher.granted();
    String name = params.text("name");
    Prompt prompt =
        providers
            .prompts(granted)
            .filter(candidate -> candidate.spec().name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    dispatcher.refuse(
                        "prompt:" + name, McpException.invalidParams("Unknown prompt: " + name)));
    Map<String, String> arguments = new LinkedHashMap<>();
    for (Prompt.Argument argument : prompt.spec().arguments()) {
      String value = params.object("arguments").text(argument.name());
      if (value.isBlank()) {
        throw McpException.invalidParams("\"" + argument.name() + "\" must not be empty.");
      }
      arguments.put(argument.name(), value);
    }
    try {
      TextContent text = TextContent.builder(prompt.text(arguments, granted)).build();
      return GetPromptResult.builder(List.of(new PromptMessage(McpSchema.Role.USER, text)))
          .description(prompt.spec().description())
          .build();
    } catch (Failure failure) {
      throw Errors.of(failure);
    }
  }
}
