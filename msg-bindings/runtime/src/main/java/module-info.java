/** ROS 2 interface definitions and CDR. */
module dev.belay.msg {
  requires transitive org.jspecify;

  exports dev.belay.msg;
  exports dev.belay.msg.definition;
}
