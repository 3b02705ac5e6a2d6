package io.db2imcp.demo;

import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.UserProfile;
import io.db2imcp.demo.store.Folder;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A {@link Connection}, behind a {@link Facade}. Cursors are forward-only and read-only. */
final class DemoConnection {
  private static final Map<String, String> CLIENT_REGISTERS =
      Map.of(
          "ApplicationName",
          "CLIENT_APPLNAME",
          "ClientUser",
          "CLIENT_USERID",
          "ClientHostname",
          "CLIENT_WRKSTNNAME",
          "ClientAccounting",
          "CLIENT_ACCTNG",
          "ClientProgramID",
          "CLIENT_PROGRAMID");

  private final String url;
  private final Folder folder;
  private final Job job;
  private final String user;
  private final boolean translatesBinary;
  private final Properties clientInfo = new Properties();
  private final AtomicBoolean closed = new AtomicBoolean();

  // These are only remembered: every job reads committed rows, and waits for no network.
  private int isolation = Connection.TRANSACTION_READ_UNCOMMITTED;
  private int holdability = ResultSet.HOLD_CURSORS_OVER_COMMIT;
  private int networkTimeout;
  private boolean readOnly;

  DemoConnection(String url, Folder folder, Properties properties) throws SQLException {
    this.url = url;
    this.folder = folder;
    UserProfile profile = SignOn.profile(properties);
    user = profile.name();
    translatesBinary = Boolean.parseBoolean(properties.getProperty("translate binary", "true"));
    job = new Job(folder.acquire(), profile);
    job.setRegister("USER", user);
  }

  private Job job() {
    if (closed.get()) {
      throw Errors.closed("connection", "08003");
    }
    return job;
  }

  public Statement createStatement() {
    return Facade.of(Statement.class, new DemoStatement(job(), translatesBinary));
  }

  public Statement createStatement(int type, int concurrency) {
    return createStatement();
  }

  public Statement createStatement(int type, int concurrency, int hold) {
    return createStatement();
  }

  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return Facade.of(
        PreparedStatement.class, new DemoPreparedStatement(job(), translatesBinary, sql));
  }

  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql);
  }

  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int hold)
      throws SQLException {
    return prepareStatement(sql);
  }

  public CallableStatement prepareCall(String sql) throws SQLException {
    return Facade.of(
        CallableStatement.class, new DemoPreparedStatement(job(), translatesBinary, sql));
  }

  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return prepareCall(sql);
  }

  public CallableStatement prepareCall(String sql, int type, int concurrency, int hold)
      throws SQLException {
    return prepareCall(sql);
  }

  public DatabaseMetaData getMetaData() {
    return Facade.of(DatabaseMetaData.class, new ProductFacts(url, user));
  }

  public boolean getAutoCommit() throws SQLException {
    return job().h2().getAutoCommit();
  }

  public void setAutoCommit(boolean on) throws SQLException {
    if (on && !getAutoCommit()) {
      commit();
    }
    job().h2().setAutoCommit(on);
  }

  public void commit() throws SQLException {
    job().commit();
  }

  public void rollback() throws SQLException {
    job().rollback();
  }

  public String getSchema() {
    return job().schema();
  }

  public void setSchema(String schema) {
    job().setSchema(schema);
  }

  public String getCatalog() {
    return Dictionary.SERVER;
  }

  public void setCatalog(String ignored) {
    // JDBC asks a driver with one catalog to ignore this.
  }

  public Map<String, Class<?>> getTypeMap() {
    return new HashMap<>();
  }

  public Properties getClientInfo() {
    return (Properties) clientInfo.clone();
  }

  public @Nullable String getClientInfo(String name) {
    return clientInfo.getProperty(name);
  }

  public void setClientInfo(String name, @Nullable String value) {
    String register = CLIENT_REGISTERS.get(name);
    if (register != null) {
      clientInfo.setProperty(name, value == null ? "" : value);
      job.setRegister(register, value == null ? "" : value);
    }
  }

  public void setClientInfo(Properties all) {
    CLIENT_REGISTERS.keySet().forEach(name -> setClientInfo(name, all.getProperty(name)));
  }

  public int getTransactionIsolation() {
    return isolation;
  }

  public void setTransactionIsolation(int level) {
    isolation = level;
  }

  public int getHoldability() {
    return holdability;
  }

  public void setHoldability(int hold) {
    holdability = hold;
  }

  public int getNetworkTimeout() {
    return networkTimeout;
  }

  public void setNetworkTimeout(Executor executor, int milliseconds) {
    networkTimeout = milliseconds;
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  public void setReadOnly(boolean on) {
    readOnly = on;
  }

  public boolean isValid(int seconds) throws SQLException {
    return !closed.get() && job.h2().isValid(seconds);
  }

  public boolean isClosed() {
    return closed.get();
  }

  public void abort(Executor executor) throws SQLException {
    if (!closed.get()) {
      job.session().cancel();
      close();
    }
  }

  public void close() throws SQLException {
    if (!closed.getAndSet(true)) {
      try {
        job.h2().close();
      } finally {
        folder.release();
      }
    }
  }
}
