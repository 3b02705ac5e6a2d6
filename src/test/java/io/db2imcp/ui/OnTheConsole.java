package io.db2imcp.ui;

import io.db2imcp.testing.SharedServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/**
 * Tests of the shared server's console. Each fails if a script failed or the policy blocked one.
 */
abstract class OnTheConsole {
  static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = Browser.get();
  }

  @AfterEach
  void nothingWentWrong() {
    browser.assertUndisturbed();
  }

  static void open(String fragment) {
    browser.open(SharedServer.get().url("/") + fragment);
  }
}
