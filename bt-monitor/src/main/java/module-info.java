/** Traces, the live page and Groot2. */
module dev.belay.monitor {
  requires transitive dev.belay.ros2;
  requires com.google.gson;
  requires java.xml;
  requires jdk.httpserver;
  requires msgpack.core;
  requires org.slf4j;
  requires org.zeromq.jeromq;

  exports dev.belay.monitor;
}
