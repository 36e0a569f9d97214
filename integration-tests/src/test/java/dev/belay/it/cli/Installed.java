package dev.belay.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The packaged command, and the processes of one test, which can reach only each other. */
final class Installed implements AfterEachCallback {
  static final Path ROOT = Path.of(System.getProperty("belay.root"));
  static final Path LAUNCHER = ROOT.resolve("bt-cli/target/belay/belay");

  /** Drives for as long as a test needs: turning on the spot takes the robot to no wall. */
  static final String ENDLESS =
      "<Spin name='turn' spin_dist='1000' time_allowance='1000' discovery_timeout='50000'/>";

  final Reach.Isolated reach = Reach.Isolated.fresh();
  private final Deque<ChildProcess> started = new ArrayDeque<>();

  /** Writes a tree that is named after its file, and whose root is on line 3. */
  static Path tree(Path file, String root) throws IOException {
    String id = file.getFileName().toString().replace(".xml", "");
    return Files.writeString(
        file,
        "<root BTCPP_format='4'>\n<BehaviorTree ID='%s'>\n%s\n</BehaviorTree>\n</root>"
            .formatted(id, root));
  }

  /** The arguments of a command that joins this test's network. */
  List<String> joining(String command, Object... arguments) {
    return words(
        command, "--distro", "jazzy", "--reach", "isolated=" + reach.key(), List.of(arguments));
  }

  /** Starts the launcher. */
  ChildProcess belay(Object... arguments) {
    return start(Map.of(), LAUNCHER, List.of(arguments));
  }

  /** Starts {@code belay sim}, and waits until it is ready. */
  ChildProcess robot(Object... arguments) {
    ChildProcess robot = belay(joining("sim", arguments));
    robot.await("The simulated robot is ready");
    return robot;
  }

  /** Starts any command. A list among the words stands for its elements. */
  ChildProcess start(Map<String, String> environment, Object... command) {
    ChildProcess process = ChildProcess.start(words(command), environment);
    started.addFirst(process);
    return process;
  }

  /** Runs a command that must succeed, and returns its output. */
  String run(Object... command) {
    return exits(start(Map.of(), command), 0);
  }

  static String exits(ChildProcess process, int status) {
    assertThat(process.awaitExit()).as(process::output).isEqualTo(status);
    return process.output();
  }

  static List<String> words(Object... words) {
    return Stream.of(words)
        .flatMap(
            word ->
                word instanceof List<?> list
                    ? words(list.toArray()).stream()
                    : Stream.of(word.toString()))
        .toList();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    for (ChildProcess process : started) {
      List<ProcessHandle> descendants = process.handle().descendants().toList();
      process.close();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
