package dev.belay.it.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import dev.belay.it.support.Await;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.PointerInput.Origin;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium, from the PATH, with no network beyond loopback. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  public Browser() {
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.setCapability("goog:loggingPrefs", logs);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    resize(1366, 768);
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(program + " is not on the PATH; see scripts/packages-test.txt"));
  }

  public void open(URI page) {
    driver.get(page.toString());
  }

  Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  /** The text of each element that matches, with a space between its parts and without tooltips. */
  public List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            script(
                """
                const parts = node => node.nodeName === 'title' ? [] :
                    node.nodeType === Node.TEXT_NODE ? [node.data] : [...node.childNodes].flatMap(parts);
                return [...document.querySelectorAll(arguments[0])]
                    .map(each => parts(each).join(' ').replace(/\\s+/g, ' ').trim());
                """,
                selector);
    return texts.stream().map(String::valueOf).toList();
  }

  public String attribute(String selector, String name) {
    return (String)
        script(
            "return document.querySelector(arguments[0])?.getAttribute(arguments[1])",
            selector,
            name);
  }

  /** Waits until an assertion about the page holds. */
  public void eventually(Runnable assertion) {
    AtomicReference<AssertionError> last = new AtomicReference<>();
    try {
      Await.until(
          "the page is as expected",
          () -> {
            try {
              assertion.run();
              return true;
            } catch (AssertionError notYet) {
              last.set(notYet);
              return false;
            }
          });
    } catch (AssertionError gaveUp) {
      throw new AssertionError(
          last.get().getMessage() + "\nThe console has " + complaints(), gaveUp);
    }
  }

  /** Waits until the elements that match have exactly these texts. */
  public void expect(String selector, String... texts) {
    eventually(() -> assertThat(texts(selector)).as(selector).containsExactly(texts));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Clicks, and waits for the frame that shows the effect. */
  public void click(String selector) {
    find(selector).click();
    awaitFrame();
  }

  /** Puts a finger on the middle of an element, moves it up by so many pixels, and lifts it. */
  void touch(String selector, int up) {
    script("arguments[0].scrollIntoView({block: 'center'})", find(selector));
    awaitFrame();
    var finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
    var steps =
        new Sequence(finger, 0)
            .addAction(
                finger.createPointerMove(Duration.ZERO, Origin.fromElement(find(selector)), 0, 0))
            .addAction(finger.createPointerDown(0))
            .addAction(finger.createPointerMove(Duration.ofMillis(up), Origin.pointer(), 0, -up))
            .addAction(finger.createPointerUp(0));
    driver.perform(List.of(steps));
    awaitFrame();
  }

  /** Gives a field a key press, and waits for the frame that shows the effect. */
  void type(String selector, CharSequence... keys) {
    find(selector).sendKeys(keys);
    awaitFrame();
  }

  void awaitFrame() {
    driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }

  Actions actions() {
    return new Actions(driver);
  }

  /**
   * The console's warnings and errors since the last call, but for those of a server that has gone.
   */
  public List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches(".*/trace - .*net::ERR_.*"))
        .toList();
  }

  /** Saves a picture under {@code target/screenshots}, for people to look at. */
  public void screenshot(String name) throws IOException {
    awaitFrame();
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
