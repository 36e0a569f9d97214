package dev.belay.cli.options;

import dev.belay.monitor.RobotView;
import dev.belay.sim.robot.Box;
import dev.belay.sim.robot.FloorMap;
import dev.belay.sim.robot.PlanarPose;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.List;
import java.util.Map;

/** The simulated robot, as the monitor draws it. */
record SimulatedRobotView(SimulatedRobot robot) implements RobotView {
  @Override
  public Floor floor() {
    FloorMap map = robot.map();
    List<Area> obstacles = map.obstacles().stream().map(SimulatedRobotView::areaOf).toList();
    return new Floor(areaOf(map.room()), obstacles, Map.of("dock", poseOf(map.dock())));
  }

  @Override
  public Pose pose() {
    return poseOf(robot.state().pose());
  }

  private static Area areaOf(Box box) {
    return new Area(box.minX(), box.minY(), box.maxX(), box.maxY());
  }

  private static Pose poseOf(PlanarPose pose) {
    return new Pose(pose.x(), pose.y(), pose.yaw());
  }
}
