package io.db2imcp.systems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.connection.SystemState;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.systems.execution.StatementEffects;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Endings that the stand-in host cannot be made to give at the right moment. */
class InterruptedStatementTest {
  private static final StatementEffects WRITE = new StatementEffects(true, false);

  private final DataSource demo = new DriverDataSource(Demo.url());
  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch cancelled = new CountDownLatch(1);

  @Test
  void aWriteThatOutrunsItsCancelMayHaveTakenEffect() {
    try (App app = executing(this::endAfterTheCancel)) {
      assertThatThrownBy(() -> run(system(app), WRITE))
          .hasMessageContaining("It may have taken effect");
    }
  }

  @Test
  void aLinkThatBreaksDuringTheCancelIsNoConfirmation() {
    try (App app =
        executing(
            () -> {
              endAfterTheCancel();
              throw new SQLException("The link failed.", "08S01", -99999);
            })) {
      assertThatThrownBy(() -> run(system(app), StatementEffects.READ))
          .hasMessageContaining("The cancel failed")
          .hasMessageNotContaining("taken effect");
    }
  }

  @Test
  void aRefusalByAFurtherDatabaseDoesNotCloseTheSystem() {
    AtomicInteger attempts = new AtomicInteger();
    try (App app =
        executing(
            () -> {
              attempts.incrementAndGet();
              throw new SQLException(
                  "[SQ30060] Not authorized. Cause . . . . . : Remote.", "08004", -30060);
            })) {
      assertThatThrownBy(() -> run(system(app), StatementEffects.READ))
          .hasMessageContaining("SQ30060")
          .hasMessageNotContaining("refused the sign-on");
      assertThat(system(app).state()).isEqualTo(SystemState.UP);
      assertThat(attempts).hasValue(1);
    }
  }

  @Test
  void aStatementIsStillCancelledAfterTheApplicationHasStopped() {
    Db2System system;
    try (App app = executing(this::endAfterTheCancel)) {
      system = system(app);
    }
    assertThatThrownBy(() -> run(system, WRITE)).hasMessageContaining("cancelled on the host");
  }

  @Test
  void aSystemThatNeverGivesAConnectionCountsAsDown() {
    DataSource silent =
        proxy(DataSource.class, (self, method, arguments) -> cancelled.await(1, TimeUnit.MINUTES));
    try (App app = App.start(Map.of("QUERY_TIMEOUT", "1"), Map.of("demo", silent))) {
      assertThatThrownBy(() -> run(system(app), StatementEffects.READ))
          .hasMessageContaining("while waiting for a connection");
      assertThat(system(app).state()).isEqualTo(SystemState.DOWN);
    }
  }

  private boolean endAfterTheCancel() throws InterruptedException {
    cancellation.cancel();
    cancelled.await(1, TimeUnit.MINUTES);
    return false;
  }

  private static Db2System system(App app) {
    return app.bean(Systems.class).all().get(0);
  }

  private void run(Db2System system, StatementEffects effects) {
    system
        .client(new HostIdentity("ann", "ann"), cancellation)
        .execute(BoundSql.of("VALUES 1"), effects, null, cursor -> 0L, count -> count);
  }

  /** On the demo, but with this in place of each statement's execution. */
  private App executing(Callable<Boolean> execution) {
    PreparedStatement statement =
        proxy(
            PreparedStatement.class,
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "execute", "executeQuery" -> execution.call();
                  case "getUpdateCount" -> 1;
                  case "cancel" -> {
                    cancelled.countDown();
                    yield null;
                  }
                  default -> null;
                });
    DataSource source = proxy(DataSource.class, (self, method, arguments) -> preparing(statement));
    return App.start(Map.of(), Map.of("demo", source));
  }

  private Connection preparing(PreparedStatement statement) throws SQLException {
    Connection real = demo.getConnection();
    real.setReadOnly(false);
    return proxy(
        Connection.class,
        (self, method, arguments) ->
            method.getName().equals("prepareStatement")
                ? statement
                : method.invoke(real, arguments));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            InterruptedStatementTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
