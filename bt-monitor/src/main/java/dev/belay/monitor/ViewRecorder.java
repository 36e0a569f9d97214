package dev.belay.monitor;

import static dev.belay.monitor.trace.RobotRecorder.round;

import dev.belay.monitor.trace.RobotRecorder;
import dev.belay.monitor.trace.TraceObject;
import dev.belay.monitor.trace.TraceWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records the map and the pose of a {@link RobotView} whenever they have changed. */
final class ViewRecorder implements RobotRecorder {
  private final RobotView robot;
  private final TraceWriter writer;
  private RobotView.@Nullable Floor writtenFloor;
  private RobotView.@Nullable Pose writtenPose;

  ViewRecorder(RobotView robot, TraceWriter writer) {
    this.robot = robot;
    this.writer = writer;
  }

  @Override
  public void sample(long nanos) {
    RobotView.Floor floor = robot.floor();
    if (!floor.equals(writtenFloor)) {
      writtenFloor = floor;
      writeMap(floor, nanos);
    }
    RobotView.Pose exact = robot.pose();
    var pose = new RobotView.Pose(round(exact.x()), round(exact.y()), round(exact.yaw()));
    if (!pose.equals(writtenPose)) {
      writtenPose = pose;
      writer.write(
          writer
              .line("pose", nanos)
              .with("x", pose.x())
              .with("y", pose.y())
              .with("yaw", pose.yaw()));
    }
  }

  private void writeMap(RobotView.Floor floor, long nanos) {
    Map<String, List<Double>> places = new LinkedHashMap<>();
    floor.places().forEach((name, at) -> places.put(name, List.of(at.x(), at.y())));
    TraceObject line = writer.line("map", nanos).with("room", corners(floor.room()));
    line.with("obstacles", floor.obstacles().stream().map(ViewRecorder::corners).toList());
    writer.write(line.with("places", places));
  }

  private static List<Double> corners(RobotView.Area area) {
    return List.of(area.minX(), area.minY(), area.maxX(), area.maxY());
  }
}
