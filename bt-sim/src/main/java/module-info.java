/** The simulated robot and the test kit. */
module dev.belay.sim {
  requires transitive dev.belay.ros2;
  requires static org.junit.jupiter.api;
  requires org.slf4j;

  exports dev.belay.sim.kit;
  exports dev.belay.sim.robot;
}
