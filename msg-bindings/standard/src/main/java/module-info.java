/** Records for the common ROS types. */
module dev.belay.interfaces {
  requires transitive dev.belay.msg;

  exports dev.belay.interfaces.action_msgs;
  exports dev.belay.interfaces.btcpp_ros2_interfaces;
  exports dev.belay.interfaces.builtin_interfaces;
  exports dev.belay.interfaces.control_msgs;
  exports dev.belay.interfaces.example_interfaces;
  exports dev.belay.interfaces.geometry_msgs;
  exports dev.belay.interfaces.lifecycle_msgs;
  exports dev.belay.interfaces.moveit_msgs;
  exports dev.belay.interfaces.nav2_msgs;
  exports dev.belay.interfaces.nav_msgs;
  exports dev.belay.interfaces.object_recognition_msgs;
  exports dev.belay.interfaces.octomap_msgs;
  exports dev.belay.interfaces.rcl_interfaces;
  exports dev.belay.interfaces.rosgraph_msgs;
  exports dev.belay.interfaces.sensor_msgs;
  exports dev.belay.interfaces.shape_msgs;
  exports dev.belay.interfaces.std_msgs;
  exports dev.belay.interfaces.std_srvs;
  exports dev.belay.interfaces.tf2_msgs;
  exports dev.belay.interfaces.trajectory_msgs;
  exports dev.belay.interfaces.unique_identifier_msgs;
}
