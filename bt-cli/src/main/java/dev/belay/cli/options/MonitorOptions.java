package dev.belay.cli.options;

import dev.belay.cli.process.Terminal;
import dev.belay.mission.BelayNode;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.monitor.Monitor;
import dev.belay.sim.robot.SimulatedRobot;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that show or record a run. While none is given, no class of the monitor is loaded.
 */
public final class MonitorOptions {
  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description =
          "Record the run for 'belay report'. If the name ends in .btlog, record it for Groot2.")
  private @Nullable Path trace;

  @Option(
      names = "--monitor",
      arity = "0..1",
      paramLabel = "[HOST:]PORT",
      fallbackValue = "" + Monitor.DEFAULT_PAGE_PORT,
      converter = ListenAddress.class,
      preprocessor = ListenAddress.class,
      description =
          "Serve a live page. Default: loopback, port ${FALLBACK-VALUE}. After demo, and after run"
              + " in a terminal, it stays until Ctrl-C.")
  private @Nullable InetSocketAddress page;

  @Option(
      names = "--groot2",
      arity = "0..1",
      paramLabel = "[HOST:]PORT",
      fallbackValue = "" + Monitor.DEFAULT_GROOT2_PORT,
      converter = ListenAddress.class,
      preprocessor = ListenAddress.class,
      description = "Let Groot2 connect. Default: loopback, port ${FALLBACK-VALUE}.")
  private @Nullable InetSocketAddress groot2;

  @Option(
      names = "--tree-log",
      description = "Publish Nav2's behavior_tree_log. --groot2 also turns this on.")
  private boolean treeLog;

  /** Whether {@code --trace} has this name, however it is spelled. */
  public boolean tracesTo(Path file) {
    return trace != null
        && trace.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize());
  }

  public BelayNodeBuilder applyTo(BelayNodeBuilder node, @Nullable SimulatedRobot robot) {
    if (trace == null && page == null && groot2 == null && !treeLog) {
      return node;
    }
    Monitor.Builder builder = Monitor.builder();
    Optional.ofNullable(robot).map(SimulatedRobotView::new).ifPresent(builder::robot);
    Optional.ofNullable(trace).ifPresent(builder::trace);
    Optional.ofNullable(page).ifPresent(builder::page);
    Optional.ofNullable(groot2).ifPresent(builder::groot2);
    return node.monitor(treeLog || groot2 != null ? builder.publishTreeLog() : builder);
  }

  public static void tellAddresses(BelayNode node, Terminal terminal) {
    Monitor monitor = node.monitor().orElse(null);
    if (monitor == null) {
      return;
    }
    monitor.page().ifPresent(uri -> terminal.err("The live page is at " + uri));
    monitor
        .groot2()
        .ifPresent(
            at ->
                terminal.err(
                    "Groot2 can connect to "
                        + at.getAddress().getHostAddress()
                        + ", port "
                        + at.getPort()));
  }
}
