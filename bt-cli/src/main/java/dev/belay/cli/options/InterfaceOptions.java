package dev.belay.cli.options;

import dev.belay.cli.process.Invocation;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where message layouts come from. */
public final class InterfaceOptions {
  /** The default if no robot can be reached and no distribution is named. */
  private static final Distro FALLBACK = Distro.JAZZY;

  @Option(
      names = "--distro",
      paramLabel = "NAME",
      description =
          "Use the bundled message layouts of humble, jazzy, kilted or lyrical. Default:"
              + " ROS_DISTRO, or else the distribution that Belay detects on the graph.")
  private @Nullable Distro distro;

  @Option(
      names = "--interfaces",
      paramLabel = "PREFIX",
      description = "Look for message definitions in this install prefix first.")
  private List<Path> prefixes = new ArrayList<>();

  /**
   * The layouts that the options name, for a node that talks to other programs. If they name none,
   * the node finds its own.
   */
  public BelayNodeBuilder exact(BelayNodeBuilder node, Invocation invocation) {
    return distro == null && prefixes.isEmpty()
        ? node
        : node.interfaces(Interfaces.resolve(prefixes, distro, invocation.environment()));
  }

  /** The layouts for work that moves no real robot. */
  public Interfaces orFallback(Invocation invocation) {
    return Interfaces.resolve(prefixes, distro, invocation.environment(), FALLBACK);
  }
}
