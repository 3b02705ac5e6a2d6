package io.db2imcp.systems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.systems.execution.StatementEffects;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class WriteHandlingTest {
  private final DataSource demo = new DriverDataSource(Demo.url());
  private final AtomicInteger attempts = new AtomicInteger();

  @Test
  void aDataSourceThatOnlyReadsIsSentNothing() {
    assertThatThrownBy(() -> write(true)).hasMessageContaining("does not permit writes");
    assertThat(attempts).hasValue(0);
  }

  @Test
  void aWriteIsNotRepeatedAfterALostConnection() {
    assertThatThrownBy(() -> write(false))
        .isInstanceOfSatisfying(
            Failure.class,
            lost -> assertThat(lost.diagnosis().recovery()).contains("It may have taken effect"));
    assertThat(attempts).hasValue(1);
  }

  private void write(boolean readOnly) {
    DataSource source = proxy(DataSource.class, (self, method, arguments) -> dropping(readOnly));
    try (App app = App.start(Map.of(), Map.of("demo", source))) {
      app.bean(Systems.class)
          .all()
          .get(0)
          .client(new HostIdentity("ann", "ann"), new Cancellation())
          .execute(
              BoundSql.of("DELETE FROM T"),
              new StatementEffects(true, false),
              null,
              cursor -> 0L,
              count -> count);
    }
  }

  /** A connection to the demo that is lost at its first statement. */
  private Connection dropping(boolean readOnly) throws SQLException {
    Connection real = demo.getConnection();
    real.setReadOnly(readOnly);
    return proxy(
        Connection.class,
        (self, method, arguments) -> {
          if (method.getName().equals("prepareStatement")) {
            attempts.incrementAndGet();
            throw new SQLException("The link failed.", "08S01");
          }
          return method.invoke(real, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            WriteHandlingTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
