package io.db2imcp.web;

import io.db2imcp.access.issuer.IssuerKeys;
import io.db2imcp.access.issuer.KeyLocation;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.scheduling.Uptime;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Chooses the one {@link Authenticator} that the settings ask for. */
@Dependent
class Authenticators {
  @Produces
  @Singleton
  Authenticator authenticator(
      Settings settings, Uptime uptime, Scheduler scheduler, PasswordSignIn signIn) {
    if (settings.auth() instanceof AuthSettings.Jwt jwt) {
      IssuerKeys keys =
          KeyLocation.read(settings.source())
              .map(location -> IssuerKeys.start(location, uptime, scheduler))
              .orElse(null);
      return new JwtAuthenticator(jwt, settings.http(), keys);
    }
    if (signIn.parts().isPresent()) {
      return new SignInAuthenticator(signIn.parts().get().signIns(), settings.http());
    }
    if (settings.auth() instanceof AuthSettings.SharedToken shared) {
      return new TokenAuthenticator(shared.token());
    }
    return new LocalAuthenticator(((AuthSettings.None) settings.auth()).allowRemote());
  }
}
