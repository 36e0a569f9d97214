package dev.belay.it.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Lends a test the one browser of its JVM, and fails the test if the console has complaints. */
final class SharedBrowser implements BeforeEachCallback, AfterTestExecutionCallback {
  private Browser browser;

  Browser get() {
    return browser;
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    browser =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Browser.class, key -> new Browser(), Browser.class);
    browser.resize(1366, 768);
  }

  @Override
  public void afterTestExecution(ExtensionContext context) {
    List<String> complaints = browser.complaints();
    // Or it would go on asking a port that is no longer this test's.
    browser.open(URI.create("about:blank"));
    assertThat(complaints).isEmpty();
  }
}
