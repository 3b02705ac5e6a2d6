package io.db2imcp.hostserver;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** What a host was started with; {@link HostServerBuilder} explains each choice. */
record Settings(
    String backendUrl,
    InetAddress address,
    Ports ports,
    Map<String, HostProfile> profiles,
    boolean takesOneTimeCodes,
    boolean commandServer,
    int maxSignOnAttempts,
    String databaseName,
    Ccsid ccsid,
    TextEncoding textEncoding,
    boolean bitData,
    DateFormat dateFormat,
    Duration delay,
    boolean delaysAcknowledgements,
    boolean ignoresTimeLimit,
    List<Rewrites.Rule> rewrites,
    boolean recordsEvents,
    @Nullable Tls tls) {

  /** The certificate of the TLS ports, and what happens at the host connection server's. */
  record Tls(SSLContext certificate, HostConnectionPort hostConnection) {}

  /** Port 0 is any free port. */
  record Ports(int signOn, int database, boolean mapped) {
    static final Ports STANDARD = new Ports(8476, 8471, true);
  }
}
