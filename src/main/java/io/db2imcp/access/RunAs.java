package io.db2imcp.access;

import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.HostIdentity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The policy's {@code run_as}: which IBM i user profile the bearer of a token is served under.
 *
 * @param claim its value is the profile's name, or else a key of {@code users}
 * @param users empty if the claim names the profile itself
 */
public record RunAs(String claim, Map<String, String> users, boolean allObjectAllowed) {
  /** Empty unless the claim has exactly one value, and that leads to a profile. */
  public Optional<String> profileOf(Claims claims) {
    List<JsonNode> values = claims.values(claim);
    if (values.size() != 1) {
      return Optional.empty();
    }
    Optional<String> value = values.get(0).stringValueOpt();
    return users.isEmpty() ? value.flatMap(HostIdentity.Profile::nameOf) : value.map(users::get);
  }

  /** Why a caller who has no profile is not served. */
  public String refusal() {
    return users.isEmpty()
        ? "You are signed in, but the claim \"%s\" of your token does not name one IBM i user profile. The administrator should check the identity provider's mapper."
            .formatted(claim)
        : "You are signed in, but the policy's run_as lists no IBM i user profile for the claim \"%s\" of your token."
            .formatted(claim);
  }

  /**
   * The caller under their profile.
   *
   * @throws Failure if they have none
   */
  public Caller applyTo(Caller caller, String system) {
    String profile =
        profileOf(caller.claims()).orElseThrow(() -> new Failure(Failure.Kind.OTHER, refusal()));
    return caller.signedInAs(
        new HostSignIn(system, profile, new Credential.Delegation(allObjectAllowed)));
  }
}
