package io.db2imcp.systems.connection;

import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.Jt400Object.Thrown;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;

/**
 * jt400's profile tokens. The host, the shared profile's credential and every JDBC property are
 * taken from a connection of the data source, so they are configured in one place. Thread-safe.
 */
final class Jt400Tokens implements TokenDriver {
  private static final String TOKEN = "security.auth.ProfileTokenCredential";

  private static final String PARAMETER = "access.ProgramParameter";

  // Constants of AS400 and ProfileTokenCredential.
  private static final int COMMAND_SERVER = 2;
  private static final int SIGN_ON_SERVER = 7;
  private static final int MULTIPLE_USE = 2;
  private static final int RENEWABLE = 3;
  private static final int NO_PASSWORD = 1;
  private static final int TOKEN_LENGTH = 32;

  private static final int SECONDS = (int) LIFETIME.toSeconds();

  private interface Work {
    Jt400Object token(Jt400Object host) throws Thrown;
  }

  private final String system;
  private final Jt400Object shared;
  private final Jt400Object properties;
  private final String url;
  private final boolean secure;

  /**
   * @param connection the driver's own, of the shared profile
   */
  Jt400Tokens(String system, Jt400Object connection) throws SQLException {
    this.system = system;
    url = connection.as(Connection.class).getMetaData().getURL();
    try {
      shared = connection.call("getSystem");
      properties = connection.call("getProperties");
      secure = shared.call("isSecure").as(Boolean.class);
    } catch (Thrown e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Credential.Token delegate(String profile) throws SQLException {
    try {
      return make(
          COMMAND_SERVER,
          host -> {
            Jt400Object token = host.create(TOKEN);
            token.call("setSystem", host);
            token.call("setTokenType", MULTIPLE_USE); // A cancel signs on with it again.
            token.call("setTimeoutInterval", SECONDS);
            try {
              token.call("setToken", profile, NO_PASSWORD);
            } catch (Thrown e) {
              if (e.is("RetrieveFailedException")) {
                throw notDelegated(profile, whyNoToken(host, profile));
              }
              throw e;
            }
            return token;
          });
    } catch (Thrown e) {
      throw unreachable(COMMAND_SERVER, e);
    }
  }

  @Override
  public Credential.Token exchange(String profile, String password, String code)
      throws SQLException {
    try {
      return make(
          SIGN_ON_SERVER,
          host ->
              host.call(
                  "getProfileToken",
                  profile,
                  password.toCharArray(),
                  code.toCharArray(),
                  RENEWABLE,
                  SECONDS,
                  null,
                  null));
    } catch (Thrown e) {
      throw SignOnRefusal.isReason(e.thrown())
          ? ProfileRefused.ofToken(SignOnRefusal.ofReason(e.thrown()), system, profile)
          : unreachable(SIGN_ON_SERVER, e);
    }
  }

  @Override
  public Credential.Token renew(Credential.Token old) throws SQLException {
    try {
      return make(
          COMMAND_SERVER,
          host -> {
            Jt400Object token = credential(host, old, RENEWABLE);
            token.call("refresh");
            return token;
          });
    } catch (Thrown e) {
      throw e.is("RefreshFailedException")
          ? new ProfileRefused(SignOnRefusal.TOKEN, "The profile token is no longer valid.")
          : unreachable(COMMAND_SERVER, e);
    }
  }

  /** Signs the shared profile on first, as jt400 would report its refusal as the token's. */
  private Credential.Token make(int server, Work work) throws SQLException, Thrown {
    Instant expires = Instant.now().plus(LIFETIME);
    Jt400Object host = shared.create(hostType(), shared);
    try {
      try {
        host.call("connectService", server);
      } catch (Thrown e) {
        if (SignOnRefusal.isReason(e.thrown()) && SignOnRefusal.ofReason(e.thrown()).isFinal()) {
          throw new SQLException(e.thrown().getMessage(), SignOnRefusal.SQLSTATE, e.thrown());
        }
        throw unreachable(server, e);
      }
      Jt400Object token = work.token(host);
      return new Credential.Token(
          Base64.getEncoder().encodeToString(token.call("getToken").as(byte[].class)),
          expires,
          token.call("isEnhancedProfileToken").as(Boolean.class)
              ? new Credential.Token.Binding(
                  token.call("getVerificationID").as(String.class),
                  token.call("getRemoteIPAddress").as(String.class))
              : null);
    } finally {
      host.call("disconnectAllServices");
    }
  }

  /** It takes the steps of jt400's own data source, which has no way to be given a token. */
  @Override
  public Connection open(String profile, Credential.Token token) throws SQLException {
    try {
      // Not a copy of the shared profile's, which on IBM i 7.6 would bring its sign-on along.
      Jt400Object host =
          shared.create(
              hostType(), shared.call("getSystemName"), credential(shared, token, MULTIPLE_USE));
      host.call("setGuiAvailable", false);
      host.call("setThreadUsed", shared.call("isThreadUsed"));
      host.call("setSocketProperties", shared.call("getSocketProperties"));
      Jt400Object connection = shared.createHidden("access.AS400JDBCConnectionImpl");
      try {
        connection.call("setSystem", host);
        connection.call(
            "setProperties",
            shared.create("access.JDDataSourceURL", url),
            properties.call("clone"),
            host);
      } catch (Thrown e) {
        host.call("disconnectAllServices");
        throw e;
      }
      return connection.as(Connection.class);
    } catch (Thrown e) {
      if (e.thrown() instanceof SQLException failed) {
        throw failed;
      }
      throw new IllegalStateException(e.thrown());
    }
  }

  @Override
  public boolean takesOneTimeCode() {
    try {
      return shared.call("isAdditionalAuthenticationFactorAccepted").as(Boolean.class);
    } catch (Thrown e) {
      throw unreachable(SIGN_ON_SERVER, e);
    }
  }

  private String hostType() {
    return secure ? "access.SecureAS400" : "access.AS400";
  }

  private static Jt400Object credential(Jt400Object host, Credential.Token token, int type)
      throws Thrown {
    byte[] bytes = Base64.getDecoder().decode(token.value());
    Credential.Token.Binding bound = token.binding();
    return bound == null
        ? host.create(TOKEN, host, bytes, type, SECONDS)
        : host.create(
            TOKEN, host, bytes, type, SECONDS, bound.verificationId(), bound.address(), 0, null, 0);
  }

  private Failure notDelegated(String profile, String said) {
    String advice =
        said.matches("(?s).*CPF22(E9|17).*")
            ? "The shared profile needs *USE authority to it: GRTOBJAUT OBJ(%s) OBJTYPE(*USRPRF) USER(shared profile) AUT(*USE)."
                .formatted(profile)
            : "The profile must exist and be enabled, its password must not have expired, and no exit program of QIBM_QZRC_RMT may refuse QSYGENPT.";
    return new ProfileRefused(
        "System \"%s\" gives no profile token for user profile %s, so nothing was run. %s%s"
            .formatted(system, profile, said, advice));
  }

  /**
   * jt400 drops the system's messages, so this calls the same program again to get them. It asks
   * for a token of one second, and gives no password that could count as wrong.
   */
  private static String whyNoToken(Jt400Object host, String profile) throws Thrown {
    Jt400Object call = host.create("access.ProgramCall", host);
    call.call("setProgram", "/QSYS.LIB/QSYGENPT.PGM");
    call.call("addParameter", host.create(PARAMETER, TOKEN_LENGTH));
    byte[] oneSecond = {0, 0, 0, 1};
    byte[] errorsAsMessages = {0, 0, 0, 0};
    for (byte[] input :
        List.of(
            ebcdic(host, profile, 10),
            ebcdic(host, "*NOPWD", 10),
            oneSecond,
            ebcdic(host, "1", 1),
            errorsAsMessages)) {
      call.call("addParameter", host.create(PARAMETER, (Object) input));
    }
    call.call("run");
    StringBuilder said = new StringBuilder();
    for (Object one : call.call("getMessageList").as(Object[].class)) {
      Jt400Object message = new Jt400Object(one);
      said.append(message.call("getID").value() + " " + message.call("getText").value() + " ");
    }
    return said.toString();
  }

  private static byte[] ebcdic(Jt400Object host, String text, int length) throws Thrown {
    return host.create("access.AS400Text", length, 37).call("toBytes", text).as(byte[].class);
  }

  private Failure unreachable(int server, Thrown e) {
    int port = (server == COMMAND_SERVER ? 8475 : 8476) + (secure ? 1000 : 0);
    return new Failure(
        Failure.Kind.OTHER,
        "The %s server of system \"%s\", which makes profile tokens, cannot be used (%s). Check that it is started, that port %d is open, and its exit programs."
            .formatted(
                server == COMMAND_SERVER ? "remote command" : "sign-on",
                system,
                e.thrown().getMessage(),
                port));
  }
}
