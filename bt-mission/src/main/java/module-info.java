/** A whole ROS node that runs missions. */
module dev.belay.mission {
  requires transitive dev.belay.monitor;
  requires transitive dev.belay.nav2;
  requires com.google.gson;
  requires org.slf4j;
  requires static micrometer.core;

  exports dev.belay.mission;
  exports dev.belay.mission.navigator;
  exports dev.belay.mission.operator;
}
