package dev.belay.monitor;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.belay.monitor.trace.TraceWriter;
import dev.belay.monitor.trace.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records the robot's map and pose whenever they have changed. */
final class RobotRecorder {
  private final RobotView robot;
  private final TraceWriter writer;
  private RobotView.@Nullable Floor writtenFloor;
  private RobotView.@Nullable Pose writtenPose;

  RobotRecorder(RobotView robot, TraceWriter writer) {
    this.robot = robot;
    this.writer = writer;
  }

  void sample(long nanos) {
    RobotView.Floor floor = robot.floor();
    if (!floor.equals(writtenFloor)) {
      writtenFloor = floor;
      writeMap(floor, nanos);
    }
    RobotView.Pose exact = robot.pose();
    var pose = new RobotView.Pose(round(exact.x()), round(exact.y()), round(exact.yaw()));
    if (!pose.equals(writtenPose)) {
      writtenPose = pose;
      JsonObject line = writer.line("pose", nanos);
      line.addProperty("x", pose.x());
      line.addProperty("y", pose.y());
      line.addProperty("yaw", pose.yaw());
      writer.write(line);
    }
  }

  private static double round(double value) {
    return Math.round(value * 1000) / 1000.0;
  }

  private void writeMap(RobotView.Floor floor, long nanos) {
    JsonArray obstacles = new JsonArray();
    floor.obstacles().forEach(area -> obstacles.add(corners(area)));
    JsonObject places = new JsonObject();
    floor.places().forEach((name, at) -> places.add(name, Values.whole(List.of(at.x(), at.y()))));
    JsonObject line = writer.line("map", nanos);
    line.add("room", corners(floor.room()));
    line.add("obstacles", obstacles);
    line.add("places", places);
    writer.write(line);
  }

  private static JsonElement corners(RobotView.Area area) {
    return Values.whole(List.of(area.minX(), area.minY(), area.maxX(), area.maxY()));
  }
}
