package io.db2imcp.cli.command;

import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.signin.ProfileLocks;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "unlock",
    description = {
      "Let a profile sign in again after wrong passwords. The server can keep running.",
      "First have the user sign on to the IBM i in another way. If not, the IBM i still counts"
          + " those passwords, and one more can disable the profile.",
      "Exits 0 if the profile is unlocked, and 1 if it had no wrong passwords."
    })
final class SignInUnlock implements Callable<Integer> {
  @Parameters(paramLabel = "PROFILE", description = "The user profile, in any letter case.")
  String typed = "";

  private final Invocation invocation;

  SignInUnlock(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    String profile =
        ProfileSignIn.profileName(typed)
            .orElseThrow(() -> new StartException("No user profile can be named " + typed + "."));
    SignInSettings settings = SignInSettings.ofLocks(SettingSource.of(invocation.settings()));
    if (!new ProfileLocks(settings).unlock(profile)) {
      invocation.out().println("This server counts no wrong password for " + profile + ".");
      return 1;
    }
    invocation
        .out()
        .println(
            profile
                + " is unlocked. Until that user has signed on to the IBM i, one more wrong"
                + " password can disable the profile there.");
    return 0;
  }
}
