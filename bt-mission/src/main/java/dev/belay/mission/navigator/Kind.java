package dev.belay.mission.navigator;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.Message;
import java.util.List;

/** Nav2's two navigators. */
enum Kind {
  TO_POSE("navigate_to_pose", "NavigateToPose", "default_nav_to_pose_bt_xml", "goal"),
  THROUGH_POSES(
      "navigate_through_poses",
      "NavigateThroughPoses",
      "default_nav_through_poses_bt_xml",
      "goals");

  final String action;
  final String type;
  final String treeParameter;

  /** The blackboard key of its destination, unless a parameter gives another. */
  final String usualKey;

  /** Before Jazzy it has a slash in place of the colons. */
  final String plugin;

  Kind(String action, String name, String treeParameter, String usualKey) {
    this.action = action;
    this.type = "nav2_msgs/action/" + name;
    this.plugin = "nav2_bt_navigator::" + name + "Navigator";
    this.treeParameter = treeParameter;
    this.usualKey = usualKey;
  }

  List<PoseStamped> posesIn(Message goal) {
    List<Message> poses =
        this == TO_POSE
            ? List.of(goal.getMessage("pose"))
            : goal.getMessages(goal.layout().has("poses.goals") ? "poses.goals" : "poses");
    return poses.stream().map(PoseStamped.TYPE::fromMessage).toList();
  }

  /** What its trees read from the blackboard. */
  Object destination(List<PoseStamped> poses) {
    return this == TO_POSE ? poses.get(0) : poses;
  }
}
