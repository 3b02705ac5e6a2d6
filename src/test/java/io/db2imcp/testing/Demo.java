package io.db2imcp.testing;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * Gives each test class a new demo, so that no class sees the libraries, rows or user profiles of
 * one that ran before it. The tests of one class share theirs. It is a listener, found through
 * {@code META-INF/services}, because jqwik does not run JUnit's extensions.
 */
public final class Demo implements TestExecutionListener {
  private static final int FIVE_CHARACTERS = 36 * 36 * 36 * 36;

  private record OfClass(Path folder, Random names) {}

  /** Classes may run side by side, but each stays on one thread. */
  private static final ThreadLocal<OfClass> CURRENT = new ThreadLocal<>();

  /** Gives this thread a new demo. A program that is not a test calls this first. */
  public static void begin() {
    CURRENT.set(new OfClass(Scratch.folder(), new Random(1)));
  }

  private static OfClass current() {
    return Objects.requireNonNull(CURRENT.get(), "Only a test's own thread can ask for its demo.");
  }

  public static Path folder() {
    return current().folder();
  }

  public static String url() {
    return urlOf(folder());
  }

  /** The driver fills an empty folder at the first connection. */
  public static String urlOf(Path folder) {
    return "jdbc:db2i-demo:" + folder;
  }

  /** Five letters or digits for the name of a new library. Every run gets the same ones. */
  public static String newSuffix() {
    int number = current().names().nextInt(FIVE_CHARACTERS, 36 * FIVE_CHARACTERS);
    return Integer.toString(number, 36).toUpperCase(Locale.ROOT);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (isClass(test)) {
      begin();
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (isClass(test)) {
      FileUtils.deleteQuietly(folder().toFile());
      CURRENT.remove();
    }
  }

  private static boolean isClass(TestIdentifier test) {
    return test.getSource().filter(ClassSource.class::isInstance).isPresent();
  }
}
