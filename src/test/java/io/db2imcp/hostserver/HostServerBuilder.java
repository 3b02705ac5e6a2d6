package io.db2imcp.hostserver;

import java.io.IOException;
import java.net.InetAddress;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The choices for a {@link HostServer}. One builder can start any number of hosts in turn. */
public final class HostServerBuilder {

  private final String backendUrl;
  private final Map<String, HostProfile> profiles = new HashMap<>();
  private final List<Rewrites.Rule> rewrites = new ArrayList<>();
  private InetAddress address = Listeners.loopback("127.0.0.1");
  private Settings.Ports ports = Settings.Ports.STANDARD;
  private int maxSignOnAttempts = 3;
  private String databaseName = "TESTRDB";
  private Ccsid ccsid = Ccsid.US_EBCDIC;
  private TextEncoding textEncoding = TextEncoding.UTF8;
  private DateFormat dateFormat = DateFormat.MDY;
  private Duration delay = Duration.ZERO;
  private boolean takesOneTimeCodes;
  private boolean commandServer = true;
  private boolean bitData;
  private boolean delaysAcknowledgements;
  private boolean ignoresTimeLimit;
  private boolean recordsEvents = true;
  private Settings.@Nullable Tls tls;

  HostServerBuilder(String backendUrl) {
    this.backendUrl = backendUrl;
  }

  /** A literal in 127.0.0.0/8; by default 127.0.0.1. */
  public HostServerBuilder address(String literal) {
    address = Listeners.loopback(literal);
    return this;
  }

  /** Listens on these ports, with no port mapper, in place of 449, 8476 and 8471. */
  public HostServerBuilder ports(int signOn, int database) {
    ports = new Settings.Ports(signOn, database, false);
    return this;
  }

  /** Listens on any free ports, with no port mapper. */
  public HostServerBuilder freePorts() {
    return ports(0, 0);
  }

  /** Serves TLS too, on 9476 and 9471. It needs the port mapper. */
  public HostServerBuilder tls(SSLContext certificate, HostConnectionPort hostConnection) {
    tls = new Settings.Tls(certificate, hostConnection);
    return this;
  }

  /** Adds a user profile, or changes its password. */
  public HostServerBuilder user(String name, String password) {
    return profile(HostProfile.of(name, password));
  }

  /** Adds a user profile, or replaces the one of its name. */
  public HostServerBuilder profile(HostProfile profile) {
    profiles.put(profile.name(), profile);
    return this;
  }

  /** Answers as IBM i 7.6 does: it takes one-time codes, and binds each token to an address. */
  public HostServerBuilder withOneTimeCodes() {
    takesOneTimeCodes = true;
    return this;
  }

  /** Leaves the remote command server, which makes profile tokens, unstarted. */
  public HostServerBuilder withoutCommandServer() {
    commandServer = false;
    return this;
  }

  /** How many wrong passwords in a row disable a profile, as QMAXSIGN does; by default 3. */
  public HostServerBuilder maxSignOnAttempts(int attempts) {
    if (attempts < 1) {
      throw new IllegalArgumentException("Sign-on attempts must be at least 1: " + attempts);
    }
    maxSignOnAttempts = attempts;
    return this;
  }

  /** The relational database's name; by default TESTRDB. */
  public HostServerBuilder databaseName(String name) {
    databaseName = name.toUpperCase(Locale.ROOT);
    return this;
  }

  /** The jobs' single-byte EBCDIC CCSID; by default 37. */
  public HostServerBuilder ccsid(int number) {
    Ccsid chosen = Ccsid.of(number);
    if (!(chosen instanceof Ccsid.Ebcdic)) {
      throw new IllegalArgumentException("CCSID " + number + " is not single-byte EBCDIC");
    }
    ccsid = chosen;
    return this;
  }

  /** How character columns are declared; by default UTF8. */
  public HostServerBuilder textEncoding(TextEncoding encoding) {
    textEncoding = encoding;
    return this;
  }

  /** Shows BINARY and VARBINARY as CHAR and VARCHAR FOR BIT DATA. */
  public HostServerBuilder binaryAsBitData() {
    bitData = true;
    return this;
  }

  /** The format for clients that choose none; by default MDY. */
  public HostServerBuilder jobDateFormat(DateFormat format) {
    dateFormat = format;
    return this;
  }

  /** Waits before every reply, as a network would. */
  public HostServerBuilder delay(Duration eachReply) {
    delay = eachReply;
    return this;
  }

  /** Leaves TCP's delayed acknowledgements on, to show what {@code tcp no delay=true} saves. */
  public HostServerBuilder delayedAcknowledgements() {
    delaysAcknowledgements = true;
    return this;
  }

  /** Never fires jt400's default kind of query timeout, as when the optimizer's estimate is low. */
  public HostServerBuilder ignoreTimeLimit() {
    ignoresTimeLimit = true;
    return this;
  }

  /**
   * Changes SQL on its way to the backend, as {@link String#replaceAll} does. Events keep the
   * original.
   */
  public HostServerBuilder rewrite(String regex, String replacement) {
    rewrites.add(new Rewrites.Rule(Pattern.compile(regex), replacement));
    return this;
  }

  /** Records no events, so that a benchmark's heap stays flat. */
  public HostServerBuilder withoutEvents() {
    recordsEvents = false;
    return this;
  }

  /** Connects to the backend, then listens. */
  public HostServer start() throws IOException, SQLException {
    return new HostServer(
        new Settings(
            backendUrl,
            address,
            ports,
            Map.copyOf(profiles),
            takesOneTimeCodes,
            commandServer,
            maxSignOnAttempts,
            databaseName,
            ccsid,
            textEncoding,
            bitData,
            dateFormat,
            delay,
            delaysAcknowledgements,
            ignoresTimeLimit,
            List.copyOf(rewrites),
            recordsEvents,
            tls));
  }
}
