package dev.belay.it.ros;

/** Pieces of the tests' trees. The node that moves the base is always named {@code drive}. */
final class Trees {
  /** The far end of the floor, which the base needs 36 s to reach. */
  static final String FAR = "18;0;0";

  private Trees() {}

  /** A tree that drives to a pose through NavigateToPose, FollowPath or FollowWaypoints. */
  static String drive(String node, String pose) {
    return switch (node) {
      case "NavigateToPose" -> "<NavigateToPose name='drive' goal='%s'/>".formatted(pose);
      case "FollowWaypoints" -> "<FollowWaypoints name='drive' goals='%s'/>".formatted(pose);
      case "FollowPath" ->
          """
          <Sequence>
            <ComputePathToPose goal='%s' path='{path}'/>
            <FollowPath name='drive' path='{path}'/>
          </Sequence>"""
              .formatted(pose);
      default -> throw new IllegalArgumentException(node);
    };
  }

  /** A leaf that succeeds once the test has had the base give the cue "go" or "halt". */
  static String cue(String name) {
    return "<RosWaitForMessage topic_name='cue/%s' type='std_msgs/msg/Empty'/>".formatted(name);
  }

  static String sequence(String... children) {
    return "<Sequence>\n" + String.join("\n", children) + "\n</Sequence>";
  }

  /** A Parallel that ends with the first of its children to end. */
  static String race(String... children) {
    return "<Parallel success_count='1' failure_count='1'>\n"
        + String.join("\n", children)
        + "\n</Parallel>";
  }
}
