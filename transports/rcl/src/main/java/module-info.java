/** The transport on the sourced installation's librcl. */
module dev.belay.transport.rcl {
  requires transitive dev.belay.ros2;
  requires org.slf4j;

  exports dev.belay.transport.rcl;

  provides dev.belay.ros2.transport.TransportProvider with
      dev.belay.transport.rcl.RclProvider;
}
