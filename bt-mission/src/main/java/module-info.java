/** A whole ROS node that runs missions. */
module dev.belay.mission {
  requires transitive dev.belay.monitor;
  requires transitive dev.belay.nav2;
  requires com.google.gson;
  requires org.slf4j;

  exports dev.belay.mission;
  exports dev.belay.mission.navigator;
}
