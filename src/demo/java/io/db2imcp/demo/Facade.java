package io.db2imcp.demo;

import io.db2imcp.demo.model.Db2Error;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Presents an object as one of JDBC's very wide interfaces, so that it need only have the public
 * methods that it supports. Every error passes through here, and leaves as Db2's.
 */
final class Facade implements InvocationHandler {
  private static final Map<Class<?>, Map<Method, Optional<Method>>> METHODS =
      new ConcurrentHashMap<>();

  private final Object target;
  private final Map<Method, Optional<Method>> methods;

  private Facade(Object target) {
    this.target = target;
    this.methods = METHODS.computeIfAbsent(target.getClass(), type -> new ConcurrentHashMap<>());
  }

  static <T> T of(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            Facade.class.getClassLoader(), new Class<?>[] {type}, new Facade(target)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method called, Object[] arguments) throws Throwable {
    Optional<Method> own = methods.computeIfAbsent(called, this::find);
    if (own.isEmpty()) {
      return absent(proxy, called, arguments);
    }
    try {
      return own.get().invoke(target, arguments);
    } catch (InvocationTargetException e) {
      // H2 parses and evaluates by recursion, so a long chain of operators can fill the stack.
      if (e.getCause() instanceof StackOverflowError) {
        throw Errors.of(Db2Error.TOO_COMPLEX.with());
      }
      throw e.getCause() instanceof Exception cause ? Errors.of(cause) : e.getCause();
    }
  }

  private Optional<Method> find(Method called) {
    Optional<Method> found =
        Arrays.stream(target.getClass().getMethods())
            .filter(
                own ->
                    own.getName().equals(called.getName())
                        && !own.getName().equals("equals")
                        && Arrays.equals(own.getParameterTypes(), called.getParameterTypes()))
            .findFirst();
    found.ifPresent(own -> own.trySetAccessible());
    return found;
  }

  private @Nullable Object absent(Object proxy, Method called, Object[] arguments)
      throws Throwable {
    String name = called.getName();
    if (called.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, called, arguments);
    }
    if (target instanceof DemoResults results
        && called.getParameterCount() > 0
        && arguments[0] instanceof String label) {
      return byLabel(proxy, called, arguments, results, label);
    }
    return switch (name) {
      case "equals" -> proxy == arguments[0];
      case "isWrapperFor" -> ((Class<?>) arguments[0]).isInstance(proxy);
      case "unwrap" -> {
        if (!((Class<?>) arguments[0]).isInstance(proxy)) {
          throw new SQLException("Not a wrapper for " + arguments[0], "HY000");
        }
        yield proxy;
      }
      case "getWarnings", "clearWarnings" -> null;
      default -> {
        if (!name.startsWith("supports")) {
          throw new SQLFeatureNotSupportedException(
              name + " is beyond the limits of the demo.", "0A000");
        }
        yield false;
      }
    };
  }

  /** Turns a getter that takes a column's name into the one that takes its number. */
  private @Nullable Object byLabel(
      Object proxy, Method called, Object[] arguments, DemoResults results, String label)
      throws Throwable {
    Class<?>[] types = called.getParameterTypes();
    types[0] = int.class;
    arguments[0] = results.findColumn(label);
    return invoke(proxy, called.getDeclaringClass().getMethod(called.getName(), types), arguments);
  }
}
