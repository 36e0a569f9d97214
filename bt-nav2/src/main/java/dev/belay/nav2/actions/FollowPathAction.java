package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.nav2.support.Checks;

/** Follows a path, and hands the controller each new one without stopping. */
public final class FollowPathAction extends CodedAction<FollowPath.Goal> {
  private static final Input<Path> PATH =
      Port.input("path", Path.class, "The path; a new one replaces it while the robot drives");
  private static final Input<String> CONTROLLER_ID =
      Port.input("controller_id", String.class, "The controller's plugin");
  private static final Input<String> GOAL_CHECKER_ID =
      Port.input("goal_checker_id", String.class, "The goal checker's plugin");
  private static final Input<String> PROGRESS_CHECKER_ID =
      Port.input(
          "progress_checker_id", String.class, "The progress checker's plugin; not on Humble");

  /** To register. */
  public static final NodeType TYPE =
      type(
          "FollowPath",
          "Drives along a path",
          FollowPathAction::new,
          PATH,
          CONTROLLER_ID,
          GOAL_CHECKER_ID,
          PROGRESS_CHECKER_ID);

  private FollowPath.Goal latest = FollowPath.Goal.builder().build();

  private FollowPathAction(NodeConfig config) {
    super(config, FollowPath.TYPE, "follow_path");
    Checks.expect(config, PATH);
  }

  @Override
  protected FollowPath.Goal goal() {
    latest = goalFor(Checks.path(PATH, read(PATH)));
    return latest;
  }

  @Override
  protected void onWaiting() {
    // A planner that fails leaves an empty path. The robot keeps to the old one meanwhile.
    Path path = readOptional(PATH).filter(given -> !given.poses().isEmpty()).orElse(latest.path());
    FollowPath.Goal wanted = goalFor(path);
    if (!wanted.equals(latest)) {
      Checks.path(PATH, path);
      updateGoal(wanted);
    }
    latest = wanted;
  }

  private FollowPath.Goal goalFor(Path path) {
    return new FollowPath.Goal(
        path,
        readOptional(CONTROLLER_ID).orElse(""),
        readOptional(GOAL_CHECKER_ID).orElse(""),
        readOptional(PROGRESS_CHECKER_ID).orElse(""));
  }
}
