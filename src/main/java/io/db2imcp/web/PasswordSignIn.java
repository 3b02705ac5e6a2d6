package io.db2imcp.web;

import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.signin.SignIns;
import io.db2imcp.web.signin.SignInRoutes;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** The parts of sign-in with an IBM i password. They exist only in the modes that use them. */
@Singleton
class PasswordSignIn {
  record Parts(SignIns signIns, SignInRoutes routes) {}

  private final Optional<Parts> parts;

  @Inject
  PasswordSignIn(Settings settings, ProfileSignIn host, AuditLog audit, Scheduler scheduler) {
    if (settings.auth() instanceof SignInSettings own) {
      SignIns signIns = new SignIns(own, settings.source(), host, audit, Clock.systemUTC());
      parts = Optional.of(new Parts(signIns, new SignInRoutes(settings, signIns, host)));
      scheduler.every(Duration.ZERO, SignIns.MAINTENANCE, signIns::maintain);
    } else {
      parts = Optional.empty();
    }
  }

  Optional<Parts> parts() {
    return parts;
  }

  @PreDestroy
  void stop() {
    parts.ifPresent(own -> own.signIns().close());
  }
}
