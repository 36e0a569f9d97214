package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.DockRobot;
import dev.belay.interfaces.nav2_msgs.UndockRobot;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.ros2.Remainder;
import java.util.List;
import java.util.Optional;

/** The actions of Nav2's docking server. */
public final class DockingActions {
  private static final Input<Boolean> USE_DOCK_ID =
      Port.input(
          "use_dock_id",
          Boolean.class,
          "Whether to use dock_id. The default is true, unless only dock_pose is given");
  private static final Input<String> DOCK_ID =
      Port.input("dock_id", String.class, "The dock's name in the server's database");
  private static final Input<PoseStamped> DOCK_POSE =
      Port.input("dock_pose", PoseStamped.class, "Where the dock is, if it has no id");
  private static final Input<String> DOCK_TYPE =
      Port.input("dock_type", String.class, "The dock's plugin, if the server has several")
          .withDefault("");
  private static final Input<Double> MAX_STAGING_TIME =
      Port.input(
              "max_staging_time",
              Double.class,
              "The time limit to reach the staging pose, in seconds")
          .withDefault(1000.0);
  private static final Input<Boolean> NAVIGATE =
      Port.input("navigate_to_staging_pose", Boolean.class, "Whether to drive to the dock first")
          .withDefault(true);
  private static final Input<Double> MAX_UNDOCKING_TIME =
      Port.input(
              "max_undocking_time",
              Double.class,
              "The time limit to get back to the staging pose, in seconds")
          .withDefault(30.0);
  private static final Output<Boolean> SUCCESS =
      Port.output("success", Boolean.class, "Whether the server reported success");
  private static final Output<Integer> RETRIES =
      Port.output("num_retries", Integer.class, "How often the server tried again");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          CodedAction.type(
              "DockRobot",
              "Drives onto a dock",
              Dock::new,
              USE_DOCK_ID,
              DOCK_ID,
              DOCK_POSE,
              DOCK_TYPE,
              MAX_STAGING_TIME,
              NAVIGATE,
              SUCCESS,
              RETRIES),
          CodedAction.type(
              "UndockRobot",
              "Leaves the dock",
              Undock::new,
              DOCK_TYPE,
              MAX_UNDOCKING_TIME,
              SUCCESS));

  private DockingActions() {}

  private abstract static class Docking<G> extends CodedAction<G> {
    Docking(NodeConfig config, ActionType<G, ?, ?> type, String defaultName) {
      super(config, type, defaultName);
    }

    @Override
    Optional<String> flaw(Message result) {
      return result.getBoolean("success") ? Optional.empty() : Optional.of("success set to false");
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      write(SUCCESS, success);
    }
  }

  private static final class Dock extends Docking<DockRobot.Goal> {
    Dock(NodeConfig config) {
      super(config, DockRobot.TYPE, "dock_robot");
      if (!config.isGiven(DOCK_POSE)) {
        Checks.expect(config, DOCK_ID);
      }
    }

    @Override
    protected DockRobot.Goal goal() {
      boolean byId =
          config().isGiven(USE_DOCK_ID)
              ? read(USE_DOCK_ID)
              : config().isGiven(DOCK_ID) || !config().isGiven(DOCK_POSE);
      var goal =
          DockRobot.Goal.builder()
              .useDockId(byId)
              .maxStagingTime((float) Checks.positive(MAX_STAGING_TIME, read(MAX_STAGING_TIME)))
              .navigateToStagingPose(read(NAVIGATE));
      return byId
          ? goal.dockId(read(DOCK_ID)).build()
          : goal.dockPose(Checks.pose(DOCK_POSE, read(DOCK_POSE)))
              .dockType(read(DOCK_TYPE))
              .build();
    }

    @Override
    protected Remainder<DockRobot.Goal> remainder(
        DockRobot.Goal interrupted,
        Optional<Message>
            feedback) { // With no drive to the staging pose, it must start from there.
      return Remainder.againIf(
          interrupted.navigateToStagingPose()
              && (interrupted.useDockId()
                  || PoseAnchor.isFixed(config(), interrupted.dockPose().header())));
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      super.writeOutputs(result, success);
      write(RETRIES, result.getInt("num_retries"));
    }
  }

  private static final class Undock extends Docking<UndockRobot.Goal> {
    Undock(NodeConfig config) {
      super(config, UndockRobot.TYPE, "undock_robot");
    }

    @Override
    protected UndockRobot.Goal goal() {
      double limit = Checks.positive(MAX_UNDOCKING_TIME, read(MAX_UNDOCKING_TIME));
      return new UndockRobot.Goal(read(DOCK_TYPE), (float) limit);
    }
  }
}
