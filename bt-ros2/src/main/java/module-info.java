/** ROS 2 actions, services, topics and transforms, and their nodes. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.belay.ros2 {
  requires transitive dev.belay.core;
  requires transitive dev.belay.interfaces;
  requires com.google.gson;
  requires org.slf4j;
  requires org.snakeyaml.engine.v2;

  exports dev.belay.ros2;
  exports dev.belay.ros2.action;
  exports dev.belay.ros2.graph;
  exports dev.belay.ros2.guardian;
  exports dev.belay.ros2.node;
  exports dev.belay.ros2.nodes;
  exports dev.belay.ros2.tf;
  exports dev.belay.ros2.time;
  exports dev.belay.ros2.transport;
  exports dev.belay.ros2.endpoint to
      dev.belay.nav2;
  exports dev.belay.ros2.internal to
      dev.belay.mission,
      dev.belay.monitor,
      dev.belay.transport.fastdds,
      dev.belay.transport.rcl;
  exports dev.belay.ros2.supervision to
      dev.belay.mission;
  exports dev.belay.ros2.text to
      dev.belay.mission,
      dev.belay.monitor,
      dev.belay.nav2;

  uses dev.belay.ros2.transport.TransportProvider;
}
