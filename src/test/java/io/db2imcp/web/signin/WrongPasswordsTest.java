package io.db2imcp.web.signin;

import static io.db2imcp.web.signin.Instance.credentials;
import static io.db2imcp.web.signin.Instance.error;
import static io.db2imcp.web.signin.Instance.json;
import static io.db2imcp.web.signin.Instance.settings;
import static io.db2imcp.web.signin.OAuthFlow.access;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.access.profile.SignInResult;
import io.db2imcp.cli.Run;
import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostProfile;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.StandIn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Through jt400, against a host that disables a profile at its third wrong password. */
class WrongPasswordsTest {
  private static final String RIGHT = "right-1";
  private static HostServer host;
  private static Map<String, String> shared;
  private static Instance one;
  private static Instance two;

  @BeforeAll
  static void start() throws Exception {
    host = StandIn.at("127.0.0.117").maxSignOnAttempts(3).start();
    shared = settings("MCP_OAUTH_ENABLED", "true", "DB2I_DEFAULT_SYSTEM", "prod");
    one = instance(shared);
    two = instance(shared);
  }

  @AfterAll
  static void stop() throws Exception {
    one.close();
    two.close();
    host.close();
  }

  private static Instance instance(Map<String, String> settings) {
    return new Instance(settings, Map.of("prod", jt400(host), "same", jt400(host)));
  }

  private static DataSource jt400(HostServer target) {
    return target.dataSource(StandIn.USER, StandIn.PASSWORD);
  }

  private static String profile(String name) {
    host.change(HostProfile.of(name, RIGHT));
    return name;
  }

  private static String readableProfile(String name) {
    host.change(HostProfile.of(name, RIGHT).usableBy(StandIn.USER));
    return name;
  }

  private static void signOnElsewhere(String user) {
    assertThat(one.app.bean(ProfileSignIn.class).signIn("prod", user, RIGHT, null))
        .isInstanceOf(SignInResult.SignedIn.class);
  }

  private static List<String> guesses(String user, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> one.auth(user, "guess"))
        .map(answer -> answer.getStatusCode() + " " + answer.getHeaderMap() + answer.getBody())
        .toList();
  }

  private static long failuresAtTheHost(String user) {
    return host.events().failedSignOns().stream()
        .map(Event.SignOn::user)
        .filter(user::equals)
        .count();
  }

  private static List<Integer> atOnce(int count, IntFunction<HTTPResponse> request) {
    List<CompletableFuture<HTTPResponse>> answers =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> request.apply(i), t -> new Thread(t).start()))
            .toList();
    return answers.stream().map(answer -> answer.join().getStatusCode()).toList();
  }

  @Test
  void twentyGuessesAtOnceOnTwoInstancesLeaveTheProfileEnabled() {
    String user = profile("ANN");
    List<Integer> statuses =
        atOnce(20, i -> (i % 2 == 0 ? one : two).auth(i % 3 == 0 ? " ann" : user, "guess" + i));

    assertThat(statuses).containsOnly(401, 429).filteredOn(status -> status == 401).hasSize(2);
    one.skip(Duration.ofDays(1));
    String sameHost = "{\"username\":\"ANN\",\"password\":\"guess\",\"system\":\"same\"}";
    assertThat(error(one.post("/auth", sameHost), 429)).isEqualTo("too_many_requests");
    one.skip(Duration.ofDays(-1));
    assertThat(failuresAtTheHost(user)).isEqualTo(2);
    assertThat(one.sessionUser(one.token(profile("OTHER"), RIGHT))).isEqualTo("OTHER");

    signOnElsewhere(user);
    json(two.auth(user, RIGHT), 429); // The shared profile may not read this one's count.
    assertThat(Run.of(shared, "sign-in", "unlock", "ann").exitCode()).isZero();
    assertThat(two.sessionUser(two.token(user, RIGHT))).isEqualTo(user);
  }

  @Test
  void aLockEndsWhenTheUserHasSignedOnElsewhereAndNoSooner() {
    String user = readableProfile("NED");
    guesses(user, 5);
    json(two.auth(user, RIGHT), 429);
    assertThat(failuresAtTheHost(user)).isEqualTo(2);

    signOnElsewhere(user);

    assertThat(two.sessionUser(two.token(user, RIGHT))).isEqualTo(user);
    json(one.auth(user, "typo"), 401);
  }

  @Test
  void aSignOnElsewhereAlsoEndsTheHostsWarning() {
    String user = readableProfile("OLA");
    one.app.bean(ProfileSignIn.class).signIn("prod", user, "at another program", null);
    guesses(user, 1);

    signOnElsewhere(user);

    assertThat(one.sessionUser(one.token(user, RIGHT))).isEqualTo(user);
  }

  @Test
  void aProfileThatSignsOnAllDayLooksUnknownAndAllowsFewGuesses() {
    String user = readableProfile("PAT");
    for (int round = 0; round < 3; round++) {
      assertThat(guesses(user, 3)).isEqualTo(guesses("NOBODY", 3));
      signOnElsewhere(user);
    }
    assertThat(failuresAtTheHost(user)).isEqualTo(4);

    one.skip(Duration.ofMinutes(16));
    json(one.auth(user, RIGHT), 201);
    one.skip(Duration.ofMinutes(-16));
  }

  @Test
  void theUnlockCommandSaysWhatIsWrong() {
    Map<String, String> elsewhere = settings();

    assertThat(Run.of(shared, "sign-in", "unlock", "quinn"))
        .isEqualTo(new Run(1, "This server counts no wrong password for QUINN.%n".formatted(), ""));
    assertThat(Run.of(shared, "sign-in", "unlock", "../logins").err()).contains("No user profile");
    assertThat(Run.of(Map.of(), "sign-in", "unlock", "ann").err()).contains("MCP_OAUTH_SECRET");
    assertThat(Run.of(elsewhere, "sign-in", "unlock", "ann").err()).contains("no state folder");
    assertThat(Path.of(elsewhere.get("MCP_OAUTH_STATE_DIR"))).doesNotExist();
  }

  @Test
  void theRightPasswordClearsTheCountAndIsNeverLimited() {
    String user = profile("BEN");
    for (int i = 0; i < 3; i++) {
      json(one.auth(user, "typo"), 401);
      two.token(user, RIGHT);
    }
    assertThat(atOnce(10, i -> one.auth(user, RIGHT))).containsOnly(201);
  }

  @Test
  void theHostsWarningStopsFurtherAttemptsWithoutShowing() {
    String user = profile("CAT");
    one.app.bean(ProfileSignIn.class).signIn("prod", user, "at another program", null);

    assertThat(IntStream.range(0, 3).map(i -> one.auth(user, "guess").getStatusCode()))
        .containsExactly(401, 401, 429);
    assertThat(failuresAtTheHost(user)).isEqualTo(2);
  }

  @Test
  void guessesDoNotDisturbASignedInUserAndTheirLockEnds() {
    String user = profile("DAN");
    String token = one.token(user, RIGHT);

    assertThat(IntStream.range(0, 4).map(i -> two.auth(user, "guess").getStatusCode()))
        .containsExactly(401, 401, 429, 429);
    assertThat(two.sessionUser(token)).isEqualTo(user);
    two.skip(Duration.ofMinutes(16));
    json(two.auth(user, "guess"), 429);
    json(two.auth(user, "guess"), 429);
    assertThat(failuresAtTheHost(user)).isEqualTo(3);
    two.skip(Duration.ofMinutes(16));
    two.token(user, RIGHT);
    two.skip(Duration.ofMinutes(-32));
  }

  @Test
  void aChangedPasswordIsTriedOnceForAllLoginsAndInstances() {
    String user = profile("EVE");
    OAuthFlow flow = OAuthFlow.register(one);
    JsonNode tokens = flow.tokens(user, RIGHT);
    String token = one.token(user, RIGHT);
    host.change(HostProfile.of(user, "changed-2"));

    assertThat(two.client(token).query("VALUES 1").has("data")).isFalse();
    Patience.await().until(() -> one.caller(access(tokens)).isEmpty());
    assertThat(error(flow.refresh(tokens), 400)).isEqualTo("invalid_grant");
    assertThat(failuresAtTheHost(user)).isEqualTo(1);
    assertThat(two.sessionUser(two.token(user, "changed-2"))).isEqualTo(user);
  }

  @Test
  void typingErrorsAndAStoredOldPasswordTogetherStayBelowTheLimit() {
    String user = profile("FAY");
    OAuthFlow flow = OAuthFlow.register(one);
    JsonNode tokens = flow.tokens(user, RIGHT);
    host.change(HostProfile.of(user, "changed-2"));

    json(two.auth(user, "typo"), 401);
    json(two.auth(user, "typo"), 429);
    assertThat(error(flow.refresh(tokens), 400)).isEqualTo("invalid_grant");
    assertThat(failuresAtTheHost(user)).isEqualTo(2);
  }

  @Test
  void signingInWithANewPasswordEndsTheLoginsThatHoldTheOldOne() {
    String user = profile("GIL");
    String old = one.token(user, RIGHT);
    host.change(HostProfile.of(user, "changed-2"));
    two.token(user, "changed-2");

    assertThat(one.caller(old)).isEmpty();
    assertThat(failuresAtTheHost(user)).isZero();
  }

  @Test
  void aRefreshReadsTheGroupsAgainAndNoticesADisabledProfile() {
    String user = profile("HAL");
    OAuthFlow flow = OAuthFlow.register(one);
    JsonNode tokens = flow.tokens(user, RIGHT);
    host.change(HostProfile.of(user, RIGHT).inGroups("FINANCE"));
    tokens = json(flow.refresh(tokens), 200);
    assertThat(two.caller(access(tokens)).orElseThrow().claims().values("groups"))
        .hasToString("[\"FINANCE\"]");

    host.change(HostProfile.of(user, RIGHT).in(HostProfile.State.DISABLED));
    assertThat(error(flow.refresh(tokens), 400)).isEqualTo("invalid_grant");
    assertThat(two.caller(access(tokens))).isEmpty();

    assertThat(one.sessionUser(one.token(profile(user), RIGHT))).isEqualTo(user);
  }

  @Test
  void aProfileThatIsEnabledAgainIsServedByTheInstanceThatSawItRefused() {
    String user = profile("JON");
    OAuthFlow flow = OAuthFlow.register(one);
    JsonNode tokens = flow.tokens(user, RIGHT);
    host.change(HostProfile.of(user, RIGHT).in(HostProfile.State.DISABLED));
    json(flow.refresh(tokens), 400);

    tokens = flow.at(two).tokens(profile(user), RIGHT);

    assertThat(one.sessionUser(access(json(flow.refresh(tokens), 200)))).isEqualTo(user);
  }

  @Test
  void aWarningAboutAStoredPasswordStopsTypedOnes() {
    String user = profile("KIM");
    String token = one.token(user, RIGHT);
    host.change(HostProfile.of(user, "changed-2"));
    one.app.bean(ProfileSignIn.class).signIn("prod", user, "at another program", null);
    assertThat(two.client(token).query("VALUES 1").has("data")).isFalse();

    json(one.auth(user, RIGHT), 401); // As a browser that remembers the old password would.

    assertThat(failuresAtTheHost(user)).isEqualTo(2);
  }

  @Test
  void aStoredPasswordThatHasExpiredIsNoWrongAttempt() {
    String user = profile("LEA");
    OAuthFlow flow = OAuthFlow.register(one);
    JsonNode tokens = flow.tokens(user, RIGHT);
    host.change(HostProfile.of(user, RIGHT).in(HostProfile.State.PASSWORD_EXPIRED));
    json(flow.refresh(tokens), 400);
    host.change(HostProfile.of(user, "changed-2"));

    json(one.auth(user, "typo"), 401);

    assertThat(one.sessionUser(one.token(user, "changed-2"))).isEqualTo(user);
  }

  /** The stand-in tells letter case apart, so the host's two spellings are set one by one. */
  @Test
  void thePasswordInAnotherLetterCaseSignsNobodyOut() {
    String user = profile("MAX");
    String first = one.token(user, RIGHT);
    host.change(HostProfile.of(user, "RIGHT-1"));

    one.token(user, "RIGHT-1");

    assertThat(two.sessionUser(first)).isEqualTo(user);
    assertThat(failuresAtTheHost(user)).isZero();
  }

  @Test
  void aHostThatIsDownCostsNoAttemptAndNoLogin() throws Exception {
    Map<String, String> shared = settings("MCP_OAUTH_ENABLED", "true");
    DataSource closed;
    try (HostServer gone = StandIn.at("127.0.0.118").start()) {
      closed = jt400(gone);
    }
    try (Instance up = new Instance(shared, Map.of("prod", jt400(host)));
        Instance down = new Instance(shared, Map.of("prod", closed))) {
      OAuthFlow flow = OAuthFlow.register(up);
      JsonNode tokens = flow.tokens(profile("IDA"), RIGHT);

      HTTPResponse answer = flow.at(down).refresh(tokens);
      assertThat(error(answer, 503)).isEqualTo("temporarily_unavailable");
      assertThat(answer.getHeaderValue("Retry-After")).isEqualTo("30");
      for (int i = 0; i < 3; i++) {
        assertThat(json(down.auth("IDA", RIGHT), 503).toString()).doesNotContain("127.0.0");
      }
      json(flow.refresh(tokens), 200);
    }
  }

  @Test
  void oneAddressGetsFiveWrongAttemptsAMinuteEvenAtOnce() {
    Map<String, String> settings =
        settings("AUTH_RATE_LIMIT_MAX_ATTEMPTS", "", "AUTH_PROFILE_LOCK_MINUTES", "30");
    try (Instance server = new Instance(settings)) {
      assertThat(atOnce(8, i -> server.auth("bob", "bob-demo"))).containsOnly(201);
      assertThat(atOnce(20, i -> server.auth("USER" + i, "guess")))
          .containsOnly(401, 429)
          .filteredOn(status -> status == 401)
          .hasSize(5);
      assertThat(json(server.auth("bob", "bob-demo"), 429).get("retry_after").asInt())
          .isBetween(1, 60);
      String bob = credentials("bob", "bob-demo");
      json(
          server.send(new SignInRequest("POST", "/auth", "", Map.of(), bob, "", "::2", true)), 201);

      server.skip(Duration.ofSeconds(61));
      assertThat(atOnce(3, i -> server.auth("alice", "guess")))
          .containsExactlyInAnyOrder(401, 401, 429);
      server.skip(Duration.ofMinutes(31));
      server.token("alice", "alice-demo");
    }
  }
}
