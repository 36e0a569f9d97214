module example {
  requires dev.belay.core;
  requires dev.belay.msg;
  requires dev.belay.nav2;
  requires dev.belay.ros2;
  requires dev.belay.sim;
}
