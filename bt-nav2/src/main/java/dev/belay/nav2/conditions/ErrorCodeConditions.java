package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.interfaces.nav2_msgs.ComputePathToPose;
import dev.belay.interfaces.nav2_msgs.ComputeRoute;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.SmoothPath;
import java.util.List;

/** The conditions that look at an action's {@code error_code_id}. */
public final class ErrorCodeConditions {
  private static final Input<Integer> CODE =
      Port.input(
          "error_code",
          Integer.class,
          "The error code to test. A key with no value means that there is no error");
  private static final Input<List<Integer>> CODES =
      Port.listInput("error_codes_to_check", Integer.class, "The codes that give SUCCESS");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          anyOf("AreErrorCodesPresent", "Succeeds if an error code is in a list", List.of()),
          anyOf(
              "WouldAControllerRecoveryHelp",
              "Succeeds if the controller's error is one that a recovery may fix",
              List.of(
                  FollowPath.Result.UNKNOWN,
                  FollowPath.Result.PATIENCE_EXCEEDED,
                  FollowPath.Result.FAILED_TO_MAKE_PROGRESS,
                  FollowPath.Result.NO_VALID_CONTROL)),
          anyOf(
              "WouldAPlannerRecoveryHelp",
              "Succeeds if the planner's error is one that a recovery may fix",
              List.of(
                  ComputePathToPose.Result.UNKNOWN,
                  ComputePathToPose.Result.TIMEOUT,
                  ComputePathToPose.Result.NO_VALID_PATH,
                  ComputePathThroughPoses.Result.UNKNOWN,
                  ComputePathThroughPoses.Result.TIMEOUT,
                  ComputePathThroughPoses.Result.NO_VALID_PATH)),
          anyOf(
              "WouldARouteRecoveryHelp",
              "Succeeds if the route server's error is one that a recovery may fix",
              List.of(
                  ComputeRoute.Result.UNKNOWN,
                  ComputeRoute.Result.TIMEOUT,
                  ComputeRoute.Result.NO_VALID_ROUTE)),
          anyOf(
              "WouldASmootherRecoveryHelp",
              "Succeeds if the smoother's error is one that a recovery may fix",
              List.of(
                  SmoothPath.Result.UNKNOWN,
                  SmoothPath.Result.TIMEOUT,
                  SmoothPath.Result.SMOOTHED_PATH_IN_COLLISION,
                  SmoothPath.Result.FAILED_TO_SMOOTH_PATH)));

  private ErrorCodeConditions() {}

  private static NodeType anyOf(String id, String description, List<Integer> usual) {
    Input<List<Integer>> codes = CODES.withDefault(usual);
    return NodeType.simpleCondition(
            id,
            node ->
                node.readOptional(CODE)
                    .filter((node.isGiven(codes) ? node.read(codes) : usual)::contains)
                    .isPresent())
        .withDescription(description)
        .withPorts(CODE, codes);
  }
}
