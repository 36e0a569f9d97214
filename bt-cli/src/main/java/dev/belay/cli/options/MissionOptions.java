package dev.belay.cli.options;

import dev.belay.cli.process.BadInput;
import dev.belay.ros2.node.NodeParameters;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that tick trees have in common. */
public final class MissionOptions {
  public static final String ROS_ARGS =
      "%nROS arguments may follow: --ros-args [-r FROM:=TO] [-p NAME:=VALUE] [--params-file FILE]"
          + " [--log-level LEVEL]";

  @Mixin public BlackboardOptions blackboard = new BlackboardOptions();
  @Mixin public NodeOptions nodes = new NodeOptions();
  @Mixin public MonitorOptions monitoring = new MonitorOptions();

  @Option(
      names = "--tick-period",
      paramLabel = "MS",
      description = "The longest time between ticks. Default: 10.")
  private @Nullable Duration tickPeriod;

  @Option(
      names = "--halt-budget",
      paramLabel = "MS",
      description = "How long a halt waits for its goals to end. Default: 50.")
  private @Nullable Duration haltBudget;

  @Option(
      names = "--stop-timeout",
      paramLabel = "MS",
      description = "How long a goal may take to stop before it is in doubt. Default: 3000.")
  private @Nullable Duration stopTimeout;

  @Option(
      names = "--lease",
      paramLabel = "MS",
      description =
          "How long goals may keep running when the tree does not tick, or this process"
              + " is frozen or disconnected. Default: 2000.")
  private @Nullable Duration lease;

  @Option(
      names = "--startup-timeout",
      paramLabel = "MS",
      description =
          "How long the rest of the robot may take to start. Default: 60000, and 0 on the simulated robot.")
  public @Nullable Duration startupTimeout;

  @Option(
      names = {"-q", "--quiet"},
      description = "Do not print the progress.")
  public boolean quiet;

  /** An option overrides a ROS parameter, which may come from a file that many nodes share. */
  public NodeParameters override(NodeParameters given) {
    if (Duration.ZERO.equals(tickPeriod) || Duration.ZERO.equals(stopTimeout)) {
      throw new BadInput("--tick-period and --stop-timeout must be at least 1");
    }
    if (lease != null && lease.toMillis() < 100) {
      throw new BadInput("--lease must be at least 100");
    }
    return new NodeParameters(
        Objects.requireNonNullElse(tickPeriod, given.tickPeriod()),
        Objects.requireNonNullElse(haltBudget, given.haltBudget()),
        Objects.requireNonNullElse(stopTimeout, given.stopTimeout()),
        given.useSimTime(),
        Objects.requireNonNullElse(startupTimeout, given.startupTimeout()),
        Objects.requireNonNullElse(lease, given.lease()),
        given.navigation());
  }
}
