package dev.belay.cli;

import dev.belay.core.Tree;
import dev.belay.monitor.Monitor;
import dev.belay.ros2.RosContext;
import dev.belay.sim.robot.SimulatedRobot;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that show or record a run. While none is given, no class of the monitor is loaded.
 */
final class MonitorOptions {
  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Record the run for 'belay report'; as *.btlog, for Groot2.")
  private @Nullable Path trace;

  @Option(
      names = "--monitor",
      arity = "0..1",
      paramLabel = "[HOST:]PORT",
      fallbackValue = "" + Monitor.DEFAULT_PAGE_PORT,
      converter = ListenAddress.class,
      preprocessor = ListenAddress.class,
      description = "Serve a live page. Default: loopback, port ${FALLBACK-VALUE}.")
  private @Nullable InetSocketAddress page;

  @Option(
      names = "--groot2",
      arity = "0..1",
      paramLabel = "[HOST:]PORT",
      fallbackValue = "" + Monitor.DEFAULT_GROOT2_PORT,
      converter = ListenAddress.class,
      preprocessor = ListenAddress.class,
      description = "Let Groot2 watch. Default: loopback, port ${FALLBACK-VALUE}.")
  private @Nullable InetSocketAddress groot2;

  @Option(
      names = "--tree-log",
      description = "Publish Nav2's behavior_tree_log, as --groot2 does too.")
  private boolean treeLog;

  /**
   * Starts what was asked for, which the context will close. Give the result each tree to watch.
   */
  Optional<Consumer<Tree>> start(
      RosContext ros, @Nullable SimulatedRobot robot, Terminal terminal) {
    if (trace == null && page == null && groot2 == null && !treeLog) {
      return Optional.empty();
    }
    Monitor.Builder builder = Monitor.builder().ros(ros);
    Optional.ofNullable(robot).map(SimulatedRobotView::new).ifPresent(builder::robot);
    Optional.ofNullable(trace).ifPresent(builder::trace);
    Optional.ofNullable(page).ifPresent(builder::page);
    Optional.ofNullable(groot2).ifPresent(builder::groot2);
    if (treeLog || groot2 != null) {
      builder.publishTreeLog();
    }
    try {
      Monitor monitor = builder.start();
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
      return Optional.of(monitor::watch);
    } catch (IOException e) {
      throw new BadInput(String.valueOf(e.getMessage()), e);
    }
  }
}
