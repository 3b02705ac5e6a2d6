package io.db2imcp.testing;

import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** An unpooled data source over a JDBC URL that records what is prepared and what stays open. */
public final class DriverDataSource implements DataSource {
  private final String url;
  private final List<String> prepared = new CopyOnWriteArrayList<>();
  private final AtomicInteger open = new AtomicInteger();

  public DriverDataSource(String url) {
    this.url = url;
  }

  /** Every statement sent so far. Clear it to start afresh. */
  public List<String> prepared() {
    return prepared;
  }

  public int openConnections() {
    return open.get();
  }

  @Override
  public Connection getConnection() throws SQLException {
    return recording(DriverManager.getConnection(url));
  }

  private Connection recording(Connection real) {
    open.incrementAndGet();
    return (Connection)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("prepareStatement")) {
                prepared.add((String) arguments[0]);
              } else if (method.getName().equals("close")) {
                open.decrementAndGet();
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    // jt400 prefers the URL's user to one that is given beside it.
    return recording(
        DriverManager.getConnection(url.replaceAll(";(user|password)=[^;]*", ""), user, password));
  }

  @Override
  public PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter writer) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
