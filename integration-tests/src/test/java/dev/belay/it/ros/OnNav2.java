package dev.belay.it.ros;

import dev.belay.it.support.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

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

  /** Those whose goals the base follows. */
  List<String> actions() {
    return Nav2.actions();
  }

  /** The packages, beyond Nav2's, without which the group is skipped. */
  List<String> packages() {
    return List.of();
  }

  /** Readies a new robot for the group's tests. */
  void prepare() {
    robot.startNav2(Nav2.PATIENT);
  }

  @BeforeEach
  void startOrResetRobot() throws IOException {
    packages().forEach(SourcedRos::skipWithout);
    if (robot == null) {
      String time =
          LocalDateTime.now(ZoneId.systemDefault())
              .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
      Path folder = LOGS.resolve(String.join("-", time, getClass().getSimpleName(), rmw));
      robot = new Robot(rmw, Files.createDirectories(folder), actions());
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
    } else if (test.getExecutionException().get() instanceof TestAbortedException skip) {
      report("skipped " + name + ": " + skip.getMessage());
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
