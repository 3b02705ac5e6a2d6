package io.db2imcp.systems.connection;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** An object of jt400, whose classes the application cannot see. */
record Jt400Object(Object value) {
  private static final String PACKAGE = "com.ibm.as400.";

  /** What jt400 threw is its cause. */
  static final class Thrown extends Exception {
    private static final long serialVersionUID = 1L;

    private final Throwable thrown;

    private Thrown(Throwable thrown) {
      super(thrown);
      this.thrown = thrown;
    }

    boolean is(String simpleName) {
      return thrown.getClass().getSimpleName().equals(simpleName);
    }

    Throwable thrown() {
      return thrown;
    }
  }

  private interface Reflection {
    @Nullable Object run() throws ReflectiveOperationException;
  }

  /** The driver's own connection behind a pool's. Empty for another driver. */
  static Optional<Jt400Object> behind(Connection pooled) throws SQLException {
    Object inner;
    try {
      inner = FieldUtils.readField(pooled, "connImpl", true); // Liberty unwraps only interfaces.
    } catch (IllegalAccessException | IllegalArgumentException notLiberty) {
      inner = pooled.unwrap(Connection.class);
    }
    return Optional.of(inner)
        .filter(connection -> connection.getClass().getName().startsWith(PACKAGE))
        .map(Jt400Object::new);
  }

  /** The value of a method that gives nothing is of no use. */
  Jt400Object call(String method, @Nullable Object... arguments) throws Thrown {
    return reflect(() -> MethodUtils.invokeMethod(value, method, values(arguments)));
  }

  /**
   * @param type its name after {@code com.ibm.as400.}
   */
  Jt400Object create(String type, @Nullable Object... arguments) throws Thrown {
    return reflect(() -> ConstructorUtils.invokeConstructor(load(type), values(arguments)));
  }

  /** The same for a class whose only constructor is not public. */
  Jt400Object createHidden(String type) throws Thrown {
    return reflect(
        () -> {
          Constructor<?> constructor = load(type).getDeclaredConstructor();
          constructor.setAccessible(true);
          return constructor.newInstance();
        });
  }

  <T> T as(Class<T> type) {
    return type.cast(value);
  }

  private Class<?> load(String type) throws ClassNotFoundException {
    return value.getClass().getClassLoader().loadClass(PACKAGE + type);
  }

  private static @Nullable Object[] values(@Nullable Object[] arguments) {
    @Nullable Object[] values = arguments.clone();
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Jt400Object wrapped) {
        values[i] = wrapped.value();
      }
    }
    return values;
  }

  private static Jt400Object reflect(Reflection reflection) throws Thrown {
    try {
      return new Jt400Object(Objects.requireNonNullElse(reflection.run(), Void.TYPE));
    } catch (InvocationTargetException e) {
      throw new Thrown(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Profile tokens need jt400 21.0.6 or later", e);
    }
  }
}
