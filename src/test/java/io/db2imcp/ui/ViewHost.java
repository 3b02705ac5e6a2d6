package io.db2imcp.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.json.Json;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.SharedServer;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Plays the chat client: it frames the result view, and leaves the browser inside the frame. */
final class ViewHost {
  private final Browser browser;

  ViewHost(Browser browser, String theme) {
    this.browser = browser;
    McpClient client = SharedServer.get().client();
    String uri = client.tool("execute_query").at("/_meta/ui/resourceUri").asString();
    String page =
        client.result("resources/read", Map.of("uri", uri)).at("/contents/0/text").asString();
    browser.open("about:blank");
    browser.run(Scratch.read(Path.of("src/test/resources/io/db2imcp/ui/host.js")), page, theme);
    Browser.eventually(
        () ->
            assertThat(received().findValuesAsString("method"))
                .contains("ui/notifications/initialized"));
  }

  void query(Map<String, ?> arguments) {
    call("execute_query", arguments);
  }

  /** Calls a tool, and hands its input and result to the view as JavaScript parses them. */
  void call(String tool, Map<String, ?> arguments) {
    String call = McpClient.callMessage(1, tool, arguments);
    String answer = Http.post(SharedServer.get().url("/mcp"), call).body();
    browser.run("document.querySelector('main').replaceChildren()");
    asHost(
        """
        send({method: 'ui/notifications/tool-input', params: JSON.parse(arguments[0]).params});
        send({method: 'ui/notifications/tool-result', params: JSON.parse(arguments[1]).result})""",
        call,
        answer);
    browser.find("main > *");
  }

  void resize(int width) {
    asHost("document.querySelector('iframe').width = arguments[0]", width);
    Browser.eventually(() -> assertThat(browser.run("return innerWidth")).isEqualTo((long) width));
  }

  /**
   * @param message JSON as {@link McpClient#json} takes it
   */
  void send(String message) {
    asHost("send(JSON.parse(arguments[0]))", McpClient.json(message).toString());
  }

  /** All that the view has sent. */
  JsonNode received() {
    return Json.MAPPER.readTree((String) asHost("return JSON.stringify(received)"));
  }

  private Object asHost(String script, Object... arguments) {
    browser.driver.switchTo().defaultContent();
    Object result = browser.run(script, arguments);
    browser.driver.switchTo().frame(0);
    return result;
  }
}
