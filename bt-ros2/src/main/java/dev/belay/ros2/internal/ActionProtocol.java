package dev.belay.ros2.internal;

/** The names and codes that every ROS 2 action uses. */
public final class ActionProtocol {
  /** After an action's name, the service that takes goals. */
  public static final String SEND_GOAL = "/_action/send_goal";

  /** The service that takes cancels. */
  public static final String CANCEL_GOAL = "/_action/cancel_goal";

  /** The service that gives results. */
  public static final String GET_RESULT = "/_action/get_result";

  /** The topic of the feedback. */
  public static final String FEEDBACK = "/_action/feedback";

  /** The topic of every goal's state. */
  public static final String STATUS = "/_action/status";

  /** The type of {@link #CANCEL_GOAL}. */
  public static final String CANCEL_TYPE = "action_msgs/srv/CancelGoal";

  /** The type of {@link #STATUS}. */
  public static final String STATUS_TYPE = "action_msgs/msg/GoalStatusArray";

  /** A cancel's return code: no error. */
  public static final int CANCEL_NONE = 0;

  /** The server will not cancel it. */
  public static final int CANCEL_REJECTED = 1;

  /** The server has no such goal. */
  public static final int CANCEL_UNKNOWN_GOAL = 2;

  /** It is too late to cancel the goal. */
  public static final int CANCEL_TERMINATED = 3;

  /** The type of the action that {@code belay serve} offers. */
  public static final String MISSION_TYPE = "btcpp_ros2_interfaces/action/ExecuteTree";

  /** Begins the feedback of a mission that cannot end, since one of its own goals is in doubt. */
  public static final String MISSION_IN_DOUBT = "belay: in doubt: ";

  private ActionProtocol() {}
}
