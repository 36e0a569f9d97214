package dev.belay.nav2.poses;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.ros2.tf.Geometry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The actions that work on a path, with no robot. A path with no value counts as empty. */
public final class PathActions {
  static final Input<Path> INPUT = Port.input("input_path", Path.class, "The whole path");
  static final Output<Path> OUTPUT = Port.output("output_path", Path.class, "The new path");

  private static final Input<Double> DISTANCE =
      Port.input("distance", Double.class, "How many metres before its end the path is cut")
          .withDefault(1.0);
  private static final Input<Path> FIRST = Port.input("input_path1", Path.class, "The first part");
  private static final Input<Path> SECOND =
      Port.input("input_path2", Path.class, "The second part");
  private static final Input<Path> PATH = Port.input("path", Path.class, "The path");
  private static final Input<Integer> INDEX =
      Port.input("index", Integer.class, "The index of the pose; -1 is the last").withDefault(0);
  private static final Output<PoseStamped> POSE =
      Port.output("pose", PoseStamped.class, "The pose at that index");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          NodeType.simpleAction("TruncatePath", PathActions::truncate)
              .withDescription(
                  "Cuts off the end of a path, and turns the new last pose towards the old end")
              .withPorts(INPUT, DISTANCE, OUTPUT),
          NodeType.simpleAction("ConcatenatePaths", PathActions::concatenate)
              .withDescription("Joins two paths")
              .withPorts(FIRST, SECOND, OUTPUT),
          NodeType.simpleAction("GetPoseFromPath", PathActions::pick)
              .withDescription("Takes one pose of a path")
              .withPorts(PATH, INDEX, POSE));

  private PathActions() {}

  private static Status truncate(NodeConfig node) {
    Path path = node.readOptional(INPUT).orElse(Geometry.NO_PATH);
    List<PoseStamped> poses = new ArrayList<>(path.poses());
    if (!poses.isEmpty()) {
      double distance = node.read(DISTANCE);
      int last = poses.size() - 1;
      PoseStamped end = poses.get(last);
      while (last > 1 && Geometry.distance(poses.get(last), end) < distance) {
        poses.remove(last--);
      }
      Point from = poses.get(last).pose().position();
      Point to = end.pose().position();
      Quaternion facing = Geometry.heading(Math.atan2(to.y() - from.y(), to.x() - from.x()));
      poses.set(last, new PoseStamped(poses.get(last).header(), new Pose(from, facing)));
    }
    node.write(OUTPUT, new Path(path.header(), poses));
    return Status.SUCCESS;
  }

  private static Status concatenate(NodeConfig node) {
    Path first = node.readOptional(FIRST).orElse(Geometry.NO_PATH);
    Path second = node.readOptional(SECOND).orElse(Geometry.NO_PATH);
    List<PoseStamped> poses =
        Stream.concat(first.poses().stream(), second.poses().stream()).toList();
    if (poses.isEmpty()) {
      return Status.FAILURE;
    }
    boolean firstHasHeader = !first.header().equals(Geometry.NO_PATH.header());
    node.write(OUTPUT, new Path(firstHasHeader ? first.header() : second.header(), poses));
    return Status.SUCCESS;
  }

  private static Status pick(NodeConfig node) {
    Path path = node.readOptional(PATH).orElse(Geometry.NO_PATH);
    int given = node.read(INDEX);
    int index = given < 0 ? path.poses().size() + given : given;
    if (index < 0 || index >= path.poses().size()) {
      return Status.FAILURE;
    }
    PoseStamped pose = path.poses().get(index);
    if (pose.header().frameId().isEmpty()) {
      pose =
          new PoseStamped(new Header(pose.header().stamp(), path.header().frameId()), pose.pose());
    }
    node.write(POSE, pose);
    return Status.SUCCESS;
  }
}
