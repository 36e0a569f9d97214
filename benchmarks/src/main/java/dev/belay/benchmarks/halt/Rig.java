package dev.belay.benchmarks.halt;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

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
    return new Child(
        inFreshHome(
            Stream.concat(
                Stream.of(
                    belay.toString(),
                    "run",
                    treeOf(steps),
                    "--distro=humble",
                    "--plugin=" + plugin),
                options.stream())));
  }

  Child robots(int count, int feedbackHertz) {
    Child robots = new Child(List.of(bare.toString(), "robots", "" + count, "" + feedbackHertz));
    robots.await("ready");
    return robots;
  }

  /** A {@link FleetService} on the command's jars, with the command's options for the JVM. */
  Child fleet(String step, int robots) {
    Path home;
    try {
      home = belay.toRealPath().resolveSibling("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Child(
        inFreshHome(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xms32m",
                "-Xmn12m",
                "-XX:TieredStopAtLevel=1",
                "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                "-Dbelay.fastdds.library=" + home.resolve("native/libbelay_fastdds.so"),
                "-cp",
                home.resolve("jars/belay-cli.jar") + ":" + plugin,
                FleetService.class.getName(),
                treeOf(step),
                "" + robots)));
  }

  private String treeOf(String... steps) {
    try {
      return Files.writeString(
              bare.resolveSibling("tree.xml"),
              "<root BTCPP_format='4'><BehaviorTree ID='Main'><Sequence>%s</Sequence></BehaviorTree></root>"
                  .formatted(String.join("", steps)))
          .toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The leftovers of a killed run would hold the next one's goals. */
  private List<String> inFreshHome(Stream<String> command) {
    try {
      Path home = Files.createTempDirectory(bare.toAbsolutePath().getParent(), "ros-home");
      return Stream.concat(Stream.of("env", "ROS_HOME=" + home), command).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
