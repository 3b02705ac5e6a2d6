package io.db2imcp.mcp;

import io.db2imcp.failure.Failure;
import io.db2imcp.tools.content.ContentProviders;
import io.db2imcp.tools.content.Prompt;
import io.db2imcp.tools.intercept.RateLimiter;
import io.db2imcp.tools.registry.Dispatcher;
import io.db2imcp.tools.request.GrantedTools;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CompleteResult;
import java.util.List;
import java.util.Map;

/** Completes an argument of a prompt or a resource template that the caller is offered. */
record CompletionMethod(ContentProviders providers, RateLimiter limiter)
    implements MethodGroup.Handler {
  /** The protocol's limit. */
  private static final int MAX_VALUES = 100;

  @Override
  public McpSchema.Result answer(String method, Params params, Dispatcher dispatcher) {
    GrantedTools granted = dispatcher.granted();
    try {
      limiter.spendOnCompletion(granted.request().caller());
    } catch (Failure failure) {
      throw Errors.of(failure);
    }
    String argument = params.object("argument").text("name");
    String typed = params.object("argument").text("value");
    Map<String, String> chosen = params.object("context").object("arguments").texts();
    List<String> values =
        takes(params.object("ref"), argument, granted)
            ? providers
                .completers(granted)
                .flatMap(completer -> completer.values(argument, typed, chosen, granted).stream())
                .toList()
            : List.of();
    CompleteResult.Completion completion =
        new CompleteResult.Completion(
            values.stream().limit(MAX_VALUES).toList(), values.size(), values.size() > MAX_VALUES);
    return CompleteResult.of(completion);
  }

  private boolean takes(Params ref, String argument, GrantedTools granted) {
    if (ref.text("type").equals("ref/prompt")) {
      String name = ref.text("name");
      return providers
          .prompts(granted)
          .map(Prompt::spec)
          .filter(spec -> spec.name().equals(name))
          .findFirst()
          .orElseThrow(() -> McpException.invalidParams("Unknown prompt: " + name))
          .arguments()
          .stream()
          .anyMatch(declared -> declared.name().equals(argument));
    }
    String uri = ref.text("uri");
    return uri.contains("{" + argument + "}")
        && providers
            .resources(granted)
            .flatMap(family -> family.templates(granted).stream())
            .anyMatch(template -> template.uri().equals(uri));
  }
}
