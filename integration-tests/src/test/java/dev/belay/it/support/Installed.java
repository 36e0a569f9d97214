package dev.belay.it.support;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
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
public final class Installed implements AfterEachCallback {
  public static final Path ROOT = Path.of(System.getProperty("belay.root"));
  public static final Path LAUNCHER = ROOT.resolve("bt-cli/target/belay/belay");

  /** Drives for as long as a test needs: turning on the spot takes the robot to no wall. */
  public static final String ENDLESS =
      "<Spin name='turn' spin_dist='1000rad' time_allowance='1000' discovery_timeout='50000'/>";

  private final Reach.Isolated reach = Reach.Isolated.fresh();
  private final Deque<ChildProcess> started = new ArrayDeque<>();

  /** Writes a tree that is named after its file, and whose root is on line 3. */
  public static Path tree(Path file, String root) throws IOException {
    String id = file.getFileName().toString().replace(".xml", "");
    return Files.writeString(file, TreeXml.document(id, root));
  }

  /** The arguments of a command that joins this test's network. */
  public List<String> joining(String command, Object... arguments) {
    return words(
        command, "--distro", "jazzy", "--reach", "isolated=" + reach.key(), List.of(arguments));
  }

  /** A node of this JVM on this test's network. */
  public RosContext.Builder join(String node) {
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
    return RosContext.builder(FastDds.open(node, reach, interfaces), interfaces);
  }

  /** Starts the launcher. */
  public ChildProcess belay(Object... arguments) {
    return start(Map.of(), LAUNCHER, List.of(arguments));
  }

  /** Starts {@code belay sim}, and waits until it is ready. */
  public ChildProcess robot(Object... arguments) {
    ChildProcess robot = belay(joining("sim", arguments));
    robot.await("The simulated robot is ready");
    return robot;
  }

  /** Starts any command. A list among the words stands for its elements. */
  public ChildProcess start(Map<String, String> environment, Object... command) {
    ChildProcess process = ChildProcess.start(words(command), environment);
    started.addFirst(process);
    return process;
  }

  /** Runs a command that must succeed, and returns its output. */
  public String run(Object... command) {
    return start(Map.of(), command).expectExit(0);
  }

  public static List<String> words(Object... words) {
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
