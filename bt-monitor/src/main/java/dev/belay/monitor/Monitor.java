package dev.belay.monitor;

import dev.belay.core.Tree;
import dev.belay.core.time.Clock;
import dev.belay.core.time.SteadyClock;
import dev.belay.monitor.groot2.BtLog;
import dev.belay.monitor.groot2.Groot2Server;
import dev.belay.monitor.output.Outlet;
import dev.belay.monitor.page.PageServer;
import dev.belay.monitor.trace.TraceFile;
import dev.belay.ros2.RosContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Watches trees, and the goals of a ROS context, for a trace file, a live page, Groot2 or Nav2's
 * log topic. It changes nothing in a run, and no tick waits for a disk or a reader. Thread-safe.
 *
 * <pre>{@code
 * Monitor monitor = Monitor.builder().ros(ros).trace(Path.of("run.jsonl")).start();
 * monitor.watch(tree);
 * tree.run();
 * }</pre>
 */
public final class Monitor implements AutoCloseable {
  /** The live page's usual port. */
  public static final int DEFAULT_PAGE_PORT = 8642;

  /** The port at which Groot2 looks first. */
  public static final int DEFAULT_GROOT2_PORT = 1667;

  private final List<Outlet> outlets = new ArrayList<>();
  private final Clock clock;
  private final long originNanos;
  private @Nullable PageServer page;
  private @Nullable InetSocketAddress groot2;
  private boolean closed;

  private Monitor(Clock clock) {
    this.clock = clock;
    originNanos = clock.nanos();
  }

  /** Starts building a monitor with no outputs. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Watches one more tree, until it is closed. Call it once, before the tree's first tick. Each
   * tree is a new run in the trace and on the page; Groot2 sees the newest.
   */
  public synchronized void watch(Tree tree) {
    if (!closed) {
      outlets.forEach(outlet -> outlet.watch(tree));
    }
  }

  /** Where the live page is, if there is one. */
  public synchronized Optional<URI> page() {
    return Optional.ofNullable(page).map(PageServer::uri);
  }

  /**
   * Keeps the live page up after this monitor is closed, so that a run can still be looked at. The
   * page ends when the monitor is closed and the returned task has been run, or when the JVM exits.
   */
  public synchronized Runnable holdPage() {
    return page == null ? () -> {} : page.hold();
  }

  /** The time from which the trace and the page count, on the monotonic clock. */
  public long originNanos() {
    return originNanos;
  }

  /** Where Groot2 can connect, if it can. */
  public synchronized Optional<InetSocketAddress> groot2() {
    return Optional.ofNullable(groot2);
  }

  /**
   * Writes what is left and stops serving. It waits only briefly for a disk or reader that makes no
   * progress. If the live page has only just started, it waits a moment so that open browser tabs
   * can connect. Later calls do nothing.
   */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      outlets.forEach(Outlet::close);
    }
  }

  private synchronized void open(Builder settings) throws IOException {
    RosContext ros = settings.ros;
    Path trace = settings.trace;
    if (trace != null) {
      outlets.add(
          BtLog.isNamedBy(trace)
              ? new BtLog(trace, clock)
              : new Recorder(new TraceFile(trace), clock, originNanos, ros, settings.robot));
    }
    if (settings.page != null) {
      page = new PageServer(settings.page);
      outlets.add(new Recorder(page, clock, originNanos, ros, settings.robot));
    }
    if (settings.groot2 != null) {
      Groot2Server server = new Groot2Server(settings.groot2, clock);
      outlets.add(server);
      groot2 = server.address();
    }
    if (settings.treeLog) {
      if (ros == null) {
        throw new IllegalStateException("publishing the tree log needs a ROS context");
      }
      TreeLogPublisher.open(ros).ifPresent(outlets::add);
    }
  }

  /** Collects a monitor's inputs and outputs. */
  public static final class Builder {
    private @Nullable RosContext ros;
    private @Nullable RobotView robot;
    private @Nullable Path trace;
    private @Nullable InetSocketAddress page;
    private @Nullable InetSocketAddress groot2;
    private boolean treeLog;

    private Builder() {}

    /**
     * Shows this context's goals too, and its robot from {@code map}, TF and {@code plan}, and
     * takes times from its monotonic clock. The context closes the monitor once its goals have
     * stopped, so that their outcomes are recorded.
     */
    public Builder ros(RosContext ros) {
      this.ros = ros;
      return this;
    }

    /** Shows this robot on its map, in place of the robot from the context's topics. */
    public Builder robot(RobotView robot) {
      this.robot = robot;
      return this;
    }

    /**
     * Writes a trace: JSON Lines, or Groot2's format if the name ends in {@code .btlog}. An earlier
     * trace of that name is replaced when the first tree is watched; any other file is refused.
     */
    public Builder trace(Path file) {
      trace = file;
      return this;
    }

    /** Serves the live page, to anyone who can reach the address. Port 0 takes a free one. */
    public Builder page(InetSocketAddress address) {
      page = address;
      return this;
    }

    /** Serves Groot2, to anyone who can reach the address. Port 0 takes a free one. */
    public Builder groot2(InetSocketAddress address) {
      groot2 = address;
      return this;
    }

    /** Publishes transitions on {@code behavior_tree_log}, as Nav2 does. It needs {@link #ros}. */
    public Builder publishTreeLog() {
      treeLog = true;
      return this;
    }

    /**
     * Starts the outputs.
     *
     * @throws IOException with a message for the user, if the file or an address cannot be used
     */
    public Monitor start() throws IOException {
      Monitor monitor = new Monitor(ros == null ? SteadyClock.system() : ros.scheduler());
      try {
        monitor.open(this);
      } catch (IOException | RuntimeException e) {
        monitor.close();
        throw e;
      }
      return ros == null ? monitor : ros.own(monitor);
    }
  }
}
