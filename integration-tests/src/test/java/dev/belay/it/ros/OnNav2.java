package dev.belay.it.ros;

import dev.belay.it.support.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A group of {@code make test-ros}'s tests, which runs once for each RMW. Its tests share a robot
 * until one fails. No group's name ends in Test or IT, so {@code make test} runs none of them.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.belay.it.ros.SourcedRos#rmws")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnNav2 {
  private static final Path LOGS = Installed.ROOT.resolve("integration-tests/target/ros-logs");

  @RegisterExtension final AfterEachCallback verdict = this::afterTest;
  @Parameter String rmw;
  Robot robot;
  Base base;

  /** Readies a new robot for the group's tests. */
  void prepare() {
    robot.startNav2(Nav2.PATIENT);
  }

  @BeforeEach
  void startOrResetRobot() throws IOException {
    if (robot == null) {
      String time =
          LocalDateTime.now(ZoneId.systemDefault())
              .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
      Path folder = LOGS.resolve(String.join("-", time, getClass().getSimpleName(), rmw));
      robot = new Robot(rmw, Files.createDirectories(folder));
      base = robot.base();
      prepare();
    }
    robot.reset();
  }

  private void afterTest(ExtensionContext test) {
    String name = test.getRequiredTestMethod().getName();
    if (!test.getDisplayName().startsWith(name)) {
      name += " " + test.getDisplayName();
    }
    if (test.getExecutionException().isEmpty()) {
      report("passed " + name);
    } else if (robot != null) {
      report("FAILED " + name + "; see " + robot.host().folder());
      closeRobot();
    }
  }

  @AfterParameterizedClassInvocation
  void closeRobot() {
    if (robot != null) {
      robot.close();
      robot = null;
    }
  }

  /** Prints one line, with the RMW that it is about. */
  void report(String line) {
    System.out.println(rmw + ": " + line);
  }
}
