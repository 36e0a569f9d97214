/** The embedded transport. */
module dev.belay.transport.fastdds {
  requires transitive dev.belay.ros2;
  requires org.slf4j;

  exports dev.belay.transport.fastdds;

  provides dev.belay.ros2.transport.TransportProvider with
      dev.belay.transport.fastdds.FastDdsProvider;
}
