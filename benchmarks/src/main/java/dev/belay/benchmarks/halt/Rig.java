package dev.belay.benchmarks.halt;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the benchmark's programs.
 *
 * @param belay the launcher
 * @param bare the C++ server and floor
 * @param plugin the jar with {@link BenchNodes}
 */
record Rig(Path belay, Path bare, Path plugin) {
  /** Each measurement has a server of its own, on which no killed client is still matched. */
  Child server(HaltCase halt) {
    return server(halt.twist() == HaltCase.Twist.FAST_FEEDBACK ? "feedback" : "plain");
  }

  Child server(String mode) {
    Child server = new Child(List.of(bare.toString(), "server", mode));
    server.await("ready");
    return server;
  }

  Child floor(HaltCase halt, int rounds) {
    return new Child(
        List.of(bare.toString(), "floor", "" + halt.goals(), "" + rounds, "" + halt.stopMillis()));
  }

  /** The floor that cancels in the callback of an emergency stop. */
  Child guard(int rounds, int runMillis) {
    return new Child(List.of(bare.toString(), "guard", "" + rounds, "" + runMillis));
  }

  /** {@code belay run} as a user starts it: with its guardian, and printing its progress. */
  Child run(String... steps) {
    return run(List.of(), steps);
  }

  Child run(List<String> options, String... steps) {
    Path tree = bare.resolveSibling("tree.xml");
    Path home;
    try {
      // The leftovers of a killed run would hold the next one's goals.
      home = Files.createTempDirectory(bare.toAbsolutePath().getParent(), "ros-home");
      Files.writeString(
          tree,
          "<root BTCPP_format='4'><BehaviorTree ID='Main'><Sequence>%s</Sequence></BehaviorTree></root>"
              .formatted(String.join("", steps)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "ROS_HOME=" + home,
                belay.toString(),
                "run",
                tree.toString(),
                "--distro=humble",
                "--plugin=" + plugin));
    command.addAll(options);
    return new Child(command);
  }
}
