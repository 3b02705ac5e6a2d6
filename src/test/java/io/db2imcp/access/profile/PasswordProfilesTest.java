package io.db2imcp.access.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.access.profile.SignInResult.Reason;
import io.db2imcp.access.profile.SignInResult.Refused;
import io.db2imcp.access.profile.SignInResult.SignedIn;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.hostserver.HostProfile;
import io.db2imcp.hostserver.HostProfile.State;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.systems.Systems;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.SystemState;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.tools.request.Progress;
import io.db2imcp.tools.request.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Callers who have signed in to the stand-in host, through the real jt400. */
class PasswordProfilesTest {
  private static HostServerBuilder annAndBen() {
    return Shop.newHost().profile(Shop.profile("ANN")).profile(Shop.profile("BEN"));
  }

  private static Reason reason(SignInResult result) {
    return ((Refused) result).reason();
  }

  @Test
  void eachAnswerOfTheHostHasItsReasonAndCostsOneAttempt() throws Exception {
    HostServerBuilder host =
        annAndBen()
            .profile(Shop.profile("OLD").in(State.PASSWORD_EXPIRED))
            .profile(Shop.profile("MANY").inGroups("FIRST", "TENLETTERS", "A", "LAST"));
    try (Shop shop = Shop.open(host, Map.of())) {
      assertThat(((SignedIn) shop.signIn("many", Shop.PASSWORD)).groups())
          .containsExactly("FIRST", "TENLETTERS", "A", "LAST");
      assertThat(shop.signIn("ann", "wrong")).isEqualTo(shop.signIn("nobody", "wrong"));
      assertThat(reason(shop.signIn("ann", "wrong"))).isEqualTo(Reason.LAST_ATTEMPT);
      assertThat(reason(shop.signIn("ann", "wrong"))).isEqualTo(Reason.DISABLED);
      assertThat(reason(shop.signIn("old", Shop.PASSWORD))).isEqualTo(Reason.EXPIRED);
      shop.host().denyByExitProgram(true);
      assertThat(reason(shop.signIn("ben", Shop.PASSWORD))).isEqualTo(Reason.DENIED);
      assertThat(shop.host().events().failedSignOns()).hasSize(6);
      assertThat(shop.signIns().takesOneTimeCode("prod")).isFalse();

      shop.host().denyByExitProgram(false);
      assertThat(Shop.who(shop.app().client())).isEqualTo(StandIn.USER);
      shop.host().close();
      assertThat(reason(shop.signIn("ben", Shop.PASSWORD))).isEqualTo(Reason.UNREACHABLE);
    }
  }

  @Test
  void aChangedPasswordIsTriedOnceAndStopsNobodyElse() throws Exception {
    try (Shop shop = Shop.open(annAndBen(), Map.of())) {
      List<HostSignIn> told = new CopyOnWriteArrayList<>();
      shop.signIns().whenRefused((signIn, reason) -> told.add(signIn));
      HostSignIn old = shop.signedIn("ann");
      HostSignIn ben = shop.signedIn("ben");
      shop.host().change(HostProfile.of("ANN", "changed"));

      // Her open connection must not answer for her.
      assertThat(Shop.atOnce(20, i -> reason(shop.signIns().renew(old))))
          .containsOnly(Reason.WRONG_CREDENTIALS);
      assertThat(Shop.atOnce(20, i -> Shop.refusal(shop.client(old))))
          .allMatch(error -> error.contains("sign in again"));
      assertThat(shop.host().events().failedSignOns()).hasSize(1);
      assertThat(told).containsExactly(old);
      assertThat(Shop.who(shop.client(ben))).isEqualTo("BEN");

      HostSignIn current = ((SignedIn) shop.signIn("ann", "changed")).signIn();
      assertThat(Shop.who(shop.client(current))).isEqualTo("ANN");
      assertThat(Shop.refusal(shop.client(old))).contains("sign in again");
      assertThat(shop.signIns().isRefused(old)).isTrue();
      assertThat(shop.signIns().isRefused(current)).isFalse();
    }
  }

  @Test
  void cancelsAtOneMomentTryAChangedPasswordOnce() throws Exception {
    try (Shop shop = Shop.open(annAndBen().delay(Duration.ofMillis(20)), Map.of())) {
      Caller ann = new Caller("ANN", "ANN").signedInAs(shop.signedIn("ann"));
      Cancellation cancellation = new Cancellation();
      McpClient client =
          shop.app()
              .client(
                  new Request(
                      ann, Vocabulary.DB2I, App.BASE_URL, null, cancellation, Progress.NONE));
      List<CompletableFuture<ObjectNode>> calls =
          Stream.generate(
                  () ->
                      CompletableFuture.supplyAsync(
                          () -> client.query(StandIn.ENDLESS), TestSystem.WORKERS))
              .limit(3)
              .toList();
      StandIn.awaitEndlessQueries(shop.host(), 3);
      shop.host().change(HostProfile.of("ANN", "changed"));

      cancellation.cancel();
      calls.forEach(call -> call.exceptionally(cancelled -> null).join());

      assertThat(shop.host().events().failedSignOns()).hasSize(1);
      assertThat(shop.app().bean(Systems.class).all().get(0).state()).isEqualTo(SystemState.UP);
    }
  }

  @Test
  void aStrangersWrongPasswordDoesNotStopItsOwnerAndAnEnabledProfileWorksAgain() throws Exception {
    try (Shop shop = Shop.open(annAndBen(), Map.of())) {
      HostSignIn ann = shop.signedIn("ann");
      shop.signIn("ann", "guess");
      assertThat(Shop.who(shop.client(ann))).isEqualTo("ANN");

      shop.host().change(Shop.profile("ANN").in(State.DISABLED));
      assertThat(reason(shop.signIns().renew(ann))).isEqualTo(Reason.DISABLED);
      shop.host().change(Shop.profile("ANN"));
      assertThat(Shop.who(shop.client(shop.signedIn("ann")))).isEqualTo("ANN");
    }
  }

  @Test
  void twoHundredCallersShareFewConnectionsAndIdleOnesClose() throws Exception {
    HostServerBuilder host = Shop.newHost();
    for (int i = 0; i < 200; i++) {
      host.profile(Shop.profile("U" + i));
    }
    Map<String, String> limits =
        Map.of("QUERY_MAX_CONCURRENT", "8", "DB2I_IDLE_TIMEOUT", "3", "QUERY_QUEUE_TIMEOUT", "120");
    try (Shop shop = Shop.open(host, limits)) {
      List<Integer> open =
          Shop.atOnce(
              200,
              i -> {
                HostSignIn signIn =
                    new HostSignIn("prod", "U" + i, new Credential.Password(Shop.PASSWORD));
                shop.client(signIn).rows("VALUES 'for U" + i + "'");
                return shop.host().openJobs();
              });

      assertThat(shop.statements("VALUES 'for "))
          .hasSize(200)
          .allMatch(run -> run.sql().contains("'for " + run.job().user() + "'"));
      // The host may see a new job before it has seen the end of the one that made room.
      assertThat(open).allMatch(jobs -> jobs <= 2 * 8);
      Patience.await().until(() -> shop.host().openJobs() == 0);
    }
  }

  @Test
  void aConnectionUnderAnotherProfileRunsNothing() throws Exception {
    HostServerBuilder swapping =
        annAndBen().rewrite("^SELECT SESSION_USER FROM", "SELECT 'BEN' FROM");
    try (Shop shop = Shop.open(swapping, Map.of())) {
      assertThat(((Refused) shop.signIn("ann", Shop.PASSWORD)).message())
          .contains("does not run under user profile ANN");
      assertThat(shop.statements("")).hasSize(1);
      Patience.await().until(() -> shop.host().openJobs() == 0);
    }
  }

  @Test
  void aProfileThatCannotReadItsGroupsDoesNotSignIn() throws Exception {
    HostServerBuilder silent = annAndBen().rewrite("(USER_INFO WHERE)", "$1 1 = 0 AND");
    try (Shop shop = Shop.open(silent, Map.of())) {
      assertThat(reason(shop.signIn("ann", Shop.PASSWORD))).isEqualTo(Reason.DENIED);
    }
  }

  @Test
  void aOneTimeCodeIsSpentOnceAndAnotherInstanceRenewsItsToken() throws Exception {
    HostServerBuilder host =
        Shop.newHost().withOneTimeCodes().profile(Shop.profile("ANN").needingCode("424242"));
    try (Shop shop = Shop.open(host, Map.of());
        App second = Shop.instance(shop.host(), Map.of())) {
      assertThat(shop.signIns().takesOneTimeCode("prod")).isTrue();
      assertThat(reason(shop.signIns().signIn("prod", "ann", Shop.PASSWORD, "000000")))
          .isEqualTo(Reason.WRONG_CREDENTIALS);
      HostSignIn ann =
          ((SignedIn) shop.signIns().signIn("prod", "ann", Shop.PASSWORD, "424 242")).signIn();
      assertThat(ann.validUntil()).isPresent();
      assertThat(ann.encode()).doesNotContain(Shop.PASSWORD);

      Shop other = new Shop(shop.host(), second);
      HostSignIn renewed =
          ((SignedIn) other.signIns().renew(HostSignIn.decode(ann.encode()))).signIn();
      assertThat(renewed).isNotEqualTo(ann);
      assertThat(Shop.who(shop.client(renewed))).isEqualTo("ANN");
      assertThat(shop.host().events().failedSignOns()).hasSize(1);

      shop.host().expireTokens();
      assertThat(reason(other.signIns().renew(renewed))).isEqualTo(Reason.EXPIRED);
      assertThat(Shop.refusal(other.client(ann))).contains("sign in again");
    }
  }
}
