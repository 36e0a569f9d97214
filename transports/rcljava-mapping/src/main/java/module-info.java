/** The part of the rcljava transport that builds without ROS. */
module dev.belay.rcljava.mapping {
  requires transitive dev.belay.ros2;
  requires org.objectweb.asm;
  requires org.slf4j;

  // For the binding, which rcljava's class loader may define outside any named module.
  exports dev.belay.rcljava.mapping;
  exports dev.belay.rcljava.transport;

  provides dev.belay.ros2.transport.TransportProvider with
      dev.belay.rcljava.transport.RclJavaProvider;
}
