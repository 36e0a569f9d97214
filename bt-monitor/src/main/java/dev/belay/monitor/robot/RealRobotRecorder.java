package dev.belay.monitor.robot;

import static dev.belay.monitor.trace.RobotRecorder.round;

import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.monitor.trace.RobotRecorder;
import dev.belay.monitor.trace.TraceWriter;
import dev.belay.msg.Message;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.tf.TransformListener;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records what a robot with Nav2 publishes: the grid on {@code map}, its pose from TF, and the path
 * on {@code plan}. All is in the global frame of the newest tree.
 */
public final class RealRobotRecorder implements RobotRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(RealRobotRecorder.class);

  /** The greatest age of a usable transform, the same as for the nodes of a tree. */
  private static final Duration MAX_AGE = Duration.ofSeconds(5);

  /** A map that is being built comes again and again, and is large. */
  private static final long MAP_PERIOD_NANOS = 2_000_000_000;

  private static final int MOST_POINTS = 200;

  private final RosContext ros;
  private final TraceWriter writer;
  private final @Nullable LatestMessage maps;
  private final @Nullable LatestMessage plans;
  private volatile @Nullable TransformListener transforms;
  private volatile NavigationParameters frames = NavigationParameters.DEFAULTS;
  private boolean watching;

  // For the worker's thread only.
  private @Nullable Grid grid;
  private @Nullable Long mapTakenNanos;
  private List<Object> writtenGrid = List.of();
  private List<Double> writtenPose = List.of();

  private record Grid(String frame, Pose origin, double resolution, GridImage image) {}

  public RealRobotRecorder(RosContext ros, TraceWriter writer) {
    this.ros = ros;
    this.writer = writer;
    maps =
        open(
            "the map",
            () -> new LatestMessage(ros, "map", "nav_msgs/msg/OccupancyGrid", Qos.LATCHED));
    plans =
        open(
            "the planned path",
            () -> new LatestMessage(ros, "plan", "nav_msgs/msg/Path", new Qos(false, false, 1)));
  }

  /** A mission must not fail because the monitor cannot subscribe to a topic. */
  private static <T> @Nullable T open(String what, Supplier<T> subscription) {
    try {
      return subscription.get();
    } catch (InterfaceException | TransportException e) {
      LOG.warn("the monitor cannot show {}: {}", what, e.getMessage());
      return null;
    }
  }

  @Override
  public void watch(Tree tree) {
    frames = NavigationParameters.of(tree.nodes().get(0).config());
    if (!watching) {
      watching = true;
      // With the tree's clock, the listener shares the subscriptions of the tree's own nodes.
      transforms = open("the robot", () -> TransformListener.open(ros, tree.options().clock()));
    }
  }

  @Override
  public void sample(long nanos) {
    writePose(nanos);
    if (maps != null && (mapTakenNanos == null || nanos - mapTakenNanos >= MAP_PERIOD_NANOS)) {
      maps.take().ifPresent(map -> takeMap(map, nanos));
    }
    if (grid != null) {
      writeGrid(grid, nanos);
    }
    if (plans != null) {
      plans.take().ifPresent(plan -> writePath(plan, nanos));
    }
  }

  /** Where a frame is. A message without a frame is taken to be in the global one. */
  private Optional<Pose> find(String frame) {
    TransformListener listener = transforms;
    String global = frames.globalFrame();
    return listener == null
        ? Optional.empty()
        : listener.find(frame.isEmpty() ? global : frame, global, MAX_AGE);
  }

  private void writePose(long nanos) {
    List<Double> pose =
        find(frames.robotBaseFrame()).map(RealRobotRecorder::planar).orElse(List.of());
    if (!pose.equals(writtenPose)) {
      writtenPose = pose;
      writer.write(
          pose.isEmpty()
              ? writer.line("pose_lost", nanos)
              : writer
                  .line("pose", nanos)
                  .with("x", pose.get(0))
                  .with("y", pose.get(1))
                  .with("yaw", pose.get(2)));
    }
  }

  private static List<Double> planar(Pose pose) {
    double yaw = Geometry.yaw(pose.orientation());
    return List.of(round(pose.position().x()), round(pose.position().y()), round(yaw));
  }

  private void takeMap(Message map, long nanos) {
    long columns = map.getLong("info.width");
    long rows = map.getLong("info.height");
    double resolution = map.getDouble("info.resolution");
    byte[] cells = map.getBytes("data");
    if (cells.length > 0
        && columns * rows == cells.length
        && resolution > 0
        && Double.isFinite(resolution)) {
      mapTakenNanos = nanos;
      grid =
          new Grid(
              map.getString("header.frame_id"),
              Pose.TYPE.fromMessage(map.getMessage("info.origin")),
              resolution,
              GridImage.of((int) columns, (int) rows, cells));
    }
  }

  /**
   * A map in another frame waits for its transform, and is placed by the first transform that
   * arrives.
   */
  private void writeGrid(Grid next, long nanos) {
    Pose frame = find(next.frame()).orElse(null);
    if (frame == null) {
      return;
    }
    grid = null;
    GridImage image = next.image();
    double pixel = next.resolution() * image.step();
    List<Double> origin = planar(Geometry.compose(frame, next.origin()));
    List<Double> size = List.of(round(image.width() * pixel), round(image.height() * pixel));
    List<Object> content = List.of(origin, size, image.png());
    if (!content.equals(writtenGrid)) {
      writtenGrid = content;
      writer.write(
          writer
              .line("grid", nanos)
              .with("origin", origin)
              .with("size", size)
              .with("png", image.png()));
    }
  }

  private void writePath(Message plan, long nanos) {
    Pose frame = find(plan.getString("header.frame_id")).orElse(null);
    List<Message> poses = plan.getMessages("poses");
    // A path that cannot be placed is written empty, to clear the previous path.
    int count = Math.min(poses.size(), MOST_POINTS);
    List<List<Double>> points = new ArrayList<>();
    for (long i = 0; frame != null && i < count; i++) {
      Message chosen = poses.get((int) (i * (poses.size() - 1) / Math.max(1, count - 1)));
      Pose local = Pose.TYPE.fromMessage(chosen.getMessage("pose"));
      points.add(planar(Geometry.compose(frame, local)).subList(0, 2));
    }
    writer.write(writer.line("path", nanos).with("points", points));
  }

  @Override
  public void close() {
    Optional.ofNullable(maps).ifPresent(LatestMessage::close);
    Optional.ofNullable(plans).ifPresent(LatestMessage::close);
    Optional.ofNullable(transforms).ifPresent(TransformListener::close);
  }
}
