package dev.belay.cli.options;

import dev.belay.mission.BelayNodeBuilder;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command joins the ROS graph. */
public final class GraphOptions {

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description =
          "fastdds (embedded), rcl or rcljava. Default: fastdds, or rcl for another"
              + " middleware, a CYCLONEDDS_URI or secured Cyclone DDS.")
  private @Nullable String transport;

  @Option(
      names = "--reach",
      paramLabel = "WHO",
      description =
          "Which programs Belay can talk to: graph (the same as any ROS 2 node), loopback"
              + " (those on this host), or isolated=KEY (Belay on this host with the same key)."
              + " Default: loopback for sim, otherwise graph.")
  private @Nullable Reach reach;

  public Reach reachOr(Reach usual) {
    return reach == null ? usual : reach;
  }

  public BelayNodeBuilder applyTo(BelayNodeBuilder node, Reach usual) {
    return (transport == null ? node : node.transport(transport)).reach(reachOr(usual));
  }

  public String transportFor(TransportOptions options) {
    return transport == null
        ? TransportProvider.nameFor(options.reach(), options.environment())
        : transport;
  }

  public boolean isDefault() {
    return reach == null
        && (transport == null || transport.equals(BelayNodeBuilder.EMBEDDED_TRANSPORT));
  }
}
