/** The part of the rcljava transport that builds without ROS. */
module dev.belay.rcljava.mapping {
  requires transitive dev.belay.ros2;
  requires dev.belay.transport.rcl;
  requires org.slf4j;

  exports dev.belay.rcljava.mapping;

  provides dev.belay.ros2.transport.TransportProvider with
      dev.belay.rcljava.transport.RclJavaProvider;
}
