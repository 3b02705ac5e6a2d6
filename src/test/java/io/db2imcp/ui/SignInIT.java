package io.db2imcp.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.json.Json;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.Server;
import java.net.http.HttpResponse;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.logging.LogType;

/** Sign-in with the demo's profiles, as the README starts it: over HTTP, and from the console. */
class SignInIT {
  private static final String BOB = "{\"username\": \"bob\", \"password\": \"bob-demo\"}";
  private static Server server;

  @BeforeAll
  static void start() {
    server =
        Server.start(
            Map.of(
                "MCP_AUTH_MODE", "required",
                "MCP_OAUTH_ENABLED", "true"));
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(server.log() + server.audit()).doesNotContain("bob-demo", "alice-demo", "mistyped");
  }

  private static String challenge(HttpResponse<String> response) {
    assertThat(response.statusCode()).isEqualTo(401);
    return response.headers().firstValue("WWW-Authenticate").orElseThrow();
  }

  @Test
  void aPasswordGivesATokenForBothVocabularies() {
    HttpResponse<String> answer = Http.post(server.url("/auth"), BOB);
    assertThat(answer.statusCode()).isEqualTo(201);
    assertThat(answer.headers().firstValue("Cache-Control")).contains("no-store");
    String bearer = "Bearer " + Json.MAPPER.readTree(answer.body()).get("access_token").asString();

    String sql = "SELECT SESSION_USER AS U FROM SYSIBM.SYSDUMMY1";
    assertThat(server.client("Authorization", bearer).rows(sql)).hasToString("[{\"U\":\"BOB\"}]");
    assertThat(
            server
                .ibmiClient("Authorization", bearer)
                .call("execute_sql", Map.of("sql", sql))
                .get("data"))
        .hasToString("[{\"U\":\"BOB\"}]");
    HttpResponse<String> wrong = Http.post(server.url("/mcp"), "{}", "Authorization", bearer + "x");
    assertThat(challenge(wrong)).contains("error=\"invalid_token\"");
    assertThat(wrong.body()).contains("\"invalid_token\"");
  }

  @Test
  void theChallengeLeadsToMetadataForTheWholeAddress() {
    String endpoint = server.url("/mcp?budget=40000");
    String metadata = StringUtils.substringBetween(challenge(Http.post(endpoint, "{}")), "\"");
    assertThat(Http.get(metadata).body())
        .contains("\"resource\":\"" + endpoint + '"', "[\"" + server.url("") + "\"]");
  }

  @Test
  void neitherAHeaderNorAnotherSiteGetsAPasswordTaken() {
    for (String header : new String[] {"X-Forwarded-Proto", "Origin"}) {
      String value = header.equals("Origin") ? "https://other.example" : "https";
      assertThat(Http.post(server.url("/auth"), BOB, header, value).statusCode()).isEqualTo(403);
    }
  }

  @Test
  void theConsoleSignsInAndItsSignOutRevokes() {
    Browser browser = Browser.get();
    browser.open(server.url("/#/tools"));
    browser.click("Sign in with your IBM i profile");
    browser.find("[name=username]").sendKeys("alice");
    browser.expect("main", "The db2i-mcp console");
    assertThat(browser.find("main").getCssValue("display")).isEqualTo("grid");
    browser.find("[name=password]").sendKeys("mistyped", Keys.ENTER);
    browser.expect("[role=alert]", "The user or password is wrong");
    browser.driver.manage().logs().get(LogType.BROWSER); // That page's status was 401.
    browser.find("[name=password]").sendKeys("alice-demo", Keys.ENTER);

    browser.expect("main", "execute_query");
    assertThat(browser.driver.getCurrentUrl()).isEqualTo(server.url("/#/tools"));
    assertThat(browser.run("return Object.keys(sessionStorage).join()").toString())
        .doesNotContain("sign-in");
    browser.click("Overview");
    browser.expect(".snippet", "claude mcp add");
    assertThat(browser.texts(".snippet").toString()).doesNotContain("Authorization");
    browser.find("#sign-out").click();
    Browser.eventually(
        () -> assertThat(server.audit().toString()).contains("\"sign_out\"", "\"revoked\""));

    browser.open(server.url("/?code=unasked&state=unasked"));
    browser.expect(".sign-in", "This tab did not start that sign-in");
    browser.assertUndisturbed();
  }
}
