/** Nav2's nodes, and those for an arm and a gripper. */
@SuppressWarnings("module") // Its name ends in a digit, as Nav2's does.
module dev.belay.nav2 {
  requires transitive dev.belay.ros2;
  requires org.slf4j;

  exports dev.belay.nav2;
}
