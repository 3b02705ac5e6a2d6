package io.db2imcp.ui;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** One headless Chromium for all browser tests. What is looked for is waited for. */
final class Browser {
  /** Sets {@code window.ran} if it is ever read as HTML. */
  static final String MARKUP = "<img src=x onerror=ran=1><b>bold</b></script>";

  static final String RUN = Keys.chord(Keys.CONTROL, Keys.ENTER);

  private static Browser shared;

  final ChromeDriver driver;
  private final Path downloads = Scratch.folder();

  private Browser(Path chromium, Path chromedriver) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.toFile())
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()))
            .addArguments(
                "--headless",
                "--window-size=1280,1000",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                // In a process of its own, a sandboxed frame's errors would not reach the log.
                "--disable-features=IsolateSandboxedIframes");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root otherwise.
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.toFile()).build(),
            options);
    driver.manage().timeouts().implicitlyWait(Patience.LIMIT);
    Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
  }

  /** Skips the calling tests where there is no Chromium. */
  static synchronized Browser get() {
    if (shared == null) {
      Optional<Path> chromium = onPath("chromium");
      Optional<Path> chromedriver = onPath("chromedriver");
      if (chromium.isEmpty() || chromedriver.isEmpty()) {
        String reason = "Browser tests are skipped: chromium and chromedriver must be on the PATH.";
        System.err.println(reason);
        assumeTrue(false, reason);
      }
      shared = new Browser(chromium.get(), chromedriver.get());
    }
    return shared;
  }

  private static Optional<Path> onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** Loads the page as in a new tab, even if only its fragment differs. */
  void open(String url) {
    driver.switchTo().defaultContent();
    run("if (location.protocol.startsWith('http')) sessionStorage.clear()");
    driver.get("about:blank");
    driver.get(url);
  }

  /** Runs the steps in a window of this width. */
  void atWidth(int width, Runnable steps) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 740, "deviceScaleFactor", 1, "mobile", false));
    try {
      steps.run();
    } finally {
      driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }

  void assertFitsTheWidth() {
    assertThat((Long) run("return document.documentElement.scrollWidth - innerWidth"))
        .isNotPositive();
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Clicks the link or button that has this text, alone or as its title. */
  void click(String text) {
    String path = "//*[self::a or self::button][text()='%1$s' or .//strong='%1$s']".formatted(text);
    driver.findElement(By.xpath(path)).click();
  }

  /** Replaces a field's text at one stroke, as pasting does, then presses a key. */
  void paste(String selector, String text, CharSequence key) {
    WebElement field = find(selector);
    run("arguments[0].select(); arguments[0].focus()", field);
    driver.executeCdpCommand("Input.insertText", Map.of("text", text));
    field.sendKeys(key);
  }

  /** Presses keys in whatever has the focus. */
  void press(CharSequence... keys) {
    driver.switchTo().activeElement().sendKeys(keys);
  }

  /** Types at the end of the SQL editor's text. */
  void typeSql(CharSequence... keys) {
    run(
        "arguments[0].CodeMirror.focus(); arguments[0].CodeMirror.execCommand('goDocEnd')",
        find(".CodeMirror"));
    press(keys);
  }

  String sql() {
    return (String) run("return arguments[0].CodeMirror.getValue()", find(".CodeMirror"));
  }

  /** Picks from a drop-down list by the option's value. */
  void choose(String selector, String value) {
    run(
        "arguments[0].value = arguments[1];"
            + " arguments[0].dispatchEvent(new Event('change', {bubbles: true}))",
        find(selector),
        value);
  }

  /** Clicks the page's download link, and reads the file that the browser saves. */
  String download() {
    WebElement link = find("a[download]");
    Path file = downloads.resolve(link.getText().replace("Download ", ""));
    file.toFile().delete(); // The browser would give a second download another name.
    link.click();
    eventually(() -> assertThat(file).isNotEmptyFile());
    return Scratch.read(file);
  }

  /** The texts of the elements that are there now. */
  List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) run(script, selector)).stream().map(String::valueOf).toList();
  }

  void expect(String selector, String... parts) {
    eventually(() -> assertThat(String.join("\n", texts(selector))).contains(parts));
  }

  void expectExactly(String selector, String... texts) {
    eventually(() -> assertThat(texts(selector)).containsExactly(texts));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** An expression over the Chart.js {@code chart} that is on the page, as JSON. */
  String chart(String expression) {
    return (String)
        run(
            "const chart = Chart.getChart(arguments[0]); return JSON.stringify(" + expression + ")",
            find("canvas"));
  }

  /** No script failed, the policy blocked nothing, and no {@link #MARKUP} became elements. */
  void assertUndisturbed() {
    assertThat(run("return Boolean(window.ran || document.querySelector('main b, main img'))"))
        .isEqualTo(false);
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
        .map(LogEntry::getMessage)
        .filteredOn(
            message -> !message.matches(".*/(mcp|exports/\\S+) - Failed to load resource.*"))
        .isEmpty();
  }

  static void eventually(ThrowingRunnable assertion) {
    await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50)).untilAsserted(assertion);
  }
}
