package dev.belay.cli;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.GoalOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where message layouts come from. */
final class InterfaceOptions {
  /** Serves where no robot can be reached and no distribution is named. */
  private static final Distro FALLBACK = Distro.JAZZY;

  @Option(
      names = "--distro",
      paramLabel = "NAME",
      description =
          "Use the bundled message layouts of humble or jazzy. Default: ROS_DISTRO, or else what"
              + " the graph proves.")
  private @Nullable Distro distro;

  @Option(
      names = "--interfaces",
      paramLabel = "PREFIX",
      description = "Look for message definitions in this install prefix first.")
  private List<Path> prefixes = new ArrayList<>();

  /** Whether the command line or the environment says where layouts come from. */
  private boolean areNamed(Invocation invocation) {
    return distro != null
        || !prefixes.isEmpty()
        || Stream.of("ROS_DISTRO", "AMENT_PREFIX_PATH")
            .anyMatch(name -> !invocation.environment().getOrDefault(name, "").isBlank());
  }

  /**
   * The layouts for talking to other programs, which are never guessed: those that are named, or
   * else those that the graph proves.
   *
   * @param patience how long to wait for a graph that is still empty, if not the usual time
   */
  Interfaces exact(Invocation invocation, GraphOptions graph, @Nullable Duration patience) {
    Distro chosen = distro;
    if (!areNamed(invocation)) {
      Duration wait = Objects.requireNonNullElse(patience, GoalOptions.DEFAULT_TIMEOUT);
      say(
          invocation,
          "no distribution is named, so Belay looks at the graph for up to "
              + wait.toSeconds()
              + " s");
      chosen = graph.survey(invocation, wait).provenDistro().orElse(null);
      say(invocation, "the type hashes there prove " + (chosen == null ? "none" : chosen.id()));
    }
    return Interfaces.resolve(prefixes, chosen, invocation.environment());
  }

  private static void say(Invocation invocation, String text) {
    invocation.err().println("belay: " + text);
    invocation.err().flush();
  }

  /** The layouts for work that moves no real robot. */
  Interfaces orFallback(Invocation invocation) {
    return Interfaces.resolve(prefixes, distro, invocation.environment(), FALLBACK);
  }
}
