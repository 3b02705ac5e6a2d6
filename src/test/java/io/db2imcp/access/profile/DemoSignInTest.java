package io.db2imcp.access.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.access.profile.SignInResult.Reason;
import io.db2imcp.access.profile.SignInResult.Refused;
import io.db2imcp.access.profile.SignInResult.SignedIn;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Signing in with the demo's sample profiles. */
class DemoSignInTest {
  private static final String WHO = "SELECT SESSION_USER AS U FROM SYSIBM.SYSDUMMY1";
  private static final DriverDataSource OTHER = new DriverDataSource(Demo.url());
  private static final App APP =
      App.start(
          Map.of("DB2I_DEFAULT_SYSTEM", "other"),
          Map.of("demo", new DriverDataSource(Demo.url()), "other", OTHER));
  private static final ProfileSignIn SIGN_IN = APP.bean(ProfileSignIn.class);

  @AfterAll
  static void stop() {
    APP.close();
  }

  private static SignedIn signIn(String user) {
    return (SignedIn) SIGN_IN.signIn("demo", " " + user + " ", user + "-demo", null);
  }

  private static McpClient client(HostSignIn signIn) {
    return APP.client(Vocabulary.DB2I, new Caller("someone", "same").signedInAs(signIn));
  }

  @Test
  void givesTheProfileWithItsGroups() {
    SignedIn bob = signIn("bob");

    assertThat(bob.signIn().profile()).isEqualTo("BOB");
    assertThat(bob.groups()).containsExactly("FINANCE", "SALES");
    assertThat(signIn("qsecofr").groups()).isEmpty();
    assertThat(bob.toString()).doesNotContain("bob-demo");
    assertThat(SIGN_IN.renew(HostSignIn.decode(bob.signIn().encode()))).isEqualTo(bob);
  }

  @ParameterizedTest
  @CsvSource({
    "demo, alice, wrong, WRONG_CREDENTIALS",
    "demo, nobody, wrong, WRONG_CREDENTIALS",
    "demo, alice, '', WRONG_CREDENTIALS",
    "demo, alice, *TOKEN, WRONG_CREDENTIALS",
    "demo, *CURRENT, *CURRENT, WRONG_CREDENTIALS",
    "demo, '', secret, WRONG_CREDENTIALS",
    "demo, demo, demo-demo, WRONG_CREDENTIALS",
    "demo, frank, frank-demo, WRONG_CREDENTIALS",
    "demo, dave, wrong, WRONG_CREDENTIALS",
    "demo, dave, dave-demo, EXPIRED",
    "demo, erin, erin-demo, DISABLED",
    "example.com, alice, alice-demo, UNKNOWN_SYSTEM"
  })
  void saysWhyASignInFails(String system, String user, String password, Reason reason) {
    assertThat(((Refused) SIGN_IN.signIn(system, user, password, null)).reason()).isEqualTo(reason);
  }

  @Test
  void aOneTimeCodeGivesATokenThatCanBeRenewed() {
    HostSignIn frank =
        ((SignedIn) SIGN_IN.signIn("demo", "frank", "frank-demo", "123456")).signIn();
    HostSignIn renewed = ((SignedIn) SIGN_IN.renew(HostSignIn.decode(frank.encode()))).signIn();

    assertThat(SIGN_IN.takesOneTimeCode("demo")).isTrue();
    assertThat(client(renewed).rows(WHO).at("/0/U").asString()).isEqualTo("FRANK");
    assertThat(((Refused) SIGN_IN.signIn("demo", "frank", "frank-demo", "654321")).reason())
        .isEqualTo(Reason.WRONG_CREDENTIALS);
  }

  @Test
  void eachSpellingOfANameGivesTheSameProfile() {
    assertThat(ProfileSignIn.profileName("ab§ä")).contains("AB@#");
    assertThat(ProfileSignIn.profileName("ELEVENCHARS")).isEmpty();
  }

  @Test
  void statementsRunUnderTheProfileAndTheAuditNamesIt() {
    McpClient alice = client(signIn("alice").signIn());
    McpClient bob = client(signIn("bob").signIn());
    String payroll = "SELECT COUNT(*) AS N FROM PAYROLL.EMPLOYEES";

    assertThat(alice.rows(WHO).at("/0/U").asString()).isEqualTo("ALICE");
    assertThat(APP.lastAudit().get("profile").asString()).isEqualTo("ALICE");
    assertThat(bob.rows(payroll).at("/0/N").asInt()).isPositive();
    assertThat(alice.error("execute_query", Map.of("sql", payroll))).contains("SQL0551");
    assertThat(APP.client().rows(WHO).at("/0/U").asString()).isEqualTo("DEMO");
    assertThat(APP.lastAudit().has("profile")).isFalse();
  }

  @Test
  void aPasswordGoesOnlyToTheSystemThatItWasGivenFor() {
    McpClient alice = client(signIn("alice").signIn());
    OTHER.prepared().clear();

    assertThat(alice.rows(WHO)).hasSize(1);
    assertThat(alice.reply("execute_query", Map.of("sql", WHO, "system", "other")).toString())
        .doesNotContain("ALICE");
    assertThat(APP.lastAudit().get("outcome").asString()).isEqualTo("error");
    assertThat(OTHER.prepared()).isEmpty();
  }
}
