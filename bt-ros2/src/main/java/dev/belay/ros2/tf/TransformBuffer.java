package dev.belay.ros2.tf;

import dev.belay.core.time.Clock;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.geometry_msgs.TransformStamped;
import dev.belay.interfaces.geometry_msgs.Vector3;
import dev.belay.interfaces.tf2_msgs.TFMessage;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The transform of each frame with the latest stamp, from {@code /tf} and {@code /tf_static}.
 * Several listeners share one buffer.
 */
final class TransformBuffer implements AutoCloseable {
  private static final int MOST_FRAMES = 10_000;
  private static final int DEEPEST = 1_000;

  /** Many nodes publish on both topics, each its own frames. */
  private static final int QUEUE = 100;

  /** As long as tf2 remembers. After that, an older stamp means that its sender has restarted. */
  private static final long MEMORY_NANOS = 10_000_000_000L;

  /** A frame's pose in its parent, and when it arrived on the tree's clock. */
  private record Link(String parent, Pose pose, boolean fixed, Instant stamp, long nanos) {}

  /** Is told which frames' links it uses, and which change. */
  interface Interest {
    Interest NONE = new Interest() {};

    default void read(String frame) {}

    default void moved(String frame) {}
  }

  /** One for each listener. */
  final List<Interest> interests = new CopyOnWriteArrayList<>();

  private final Clock clock;

  private final Map<String, Link> links = new ConcurrentHashMap<>();
  private final List<Endpoint> subscriptions = new ArrayList<>();
  private long latestNanos = Long.MIN_VALUE;

  TransformBuffer(Clock clock) {
    this.clock = clock;
  }

  TransformBuffer listen(RosContext ros) {
    listen(ros, "/tf", new Qos(false, false, QUEUE));
    listen(ros, "/tf_static", new Qos(true, true, QUEUE));
    return this;
  }

  private void listen(RosContext ros, String topic, Qos qos) {
    subscriptions.add(
        ros.transport()
            .subscribe(
                ros.resolve(Remapping.Kind.TOPIC, topic),
                ros.interfaces().message(TFMessage.TYPE.name()),
                qos,
                (sender, message) ->
                    TFMessage.TYPE
                        .fromMessage(message)
                        .transforms()
                        .forEach(transform -> add(transform, qos.transientLocal()))));
  }

  @Override
  public void close() {
    subscriptions.forEach(Endpoint::close);
  }

  /** Like tf2, it ignores a transform with NaN, or with a rotation that is not normalised. */
  void add(TransformStamped transform, boolean fixed) {
    String child = plain(transform.childFrameId());
    String parent = plain(transform.header().frameId());
    Vector3 shift = transform.transform().translation();
    Quaternion rotation = transform.transform().rotation();
    boolean sound =
        Double.isFinite(shift.x() + shift.y() + shift.z())
            && Math.abs(Geometry.norm(rotation) - 1) < 0.005
            && !child.equals(parent);
    if (sound && (links.size() < MOST_FRAMES || links.containsKey(child))) {
      var pose = new Pose(new Point(shift.x(), shift.y(), shift.z()), rotation);
      var link = new Link(parent, pose, fixed, Geometry.instant(transform.header().stamp()), now());
      Link before = links.get(child);
      Link after = links.merge(child, link, TransformBuffer::later);
      if (before == null
          || !before.pose().equals(after.pose())
          || !before.parent().equals(after.parent())) {
        interests.forEach(interest -> interest.moved(child));
      }
    }
  }

  private static Link later(Link held, Link arrived) {
    boolean overtaken =
        !held.fixed()
            && !arrived.fixed()
            && arrived.stamp().isBefore(held.stamp())
            && arrived.nanos() - held.nanos() <= MEMORY_NANOS;
    return overtaken ? held : arrived;
  }

  /**
   * When time has gone back, as in a simulator that was reset, the robot is no longer where it was.
   */
  private synchronized long now() {
    long now = clock.nanos();
    if (now < latestNanos) {
      links.values().removeIf(link -> !link.fixed());
    }
    latestNanos = now;
    return now;
  }

  /** Whether any transform names the frame, and a chain of them joins it to the reference. */
  Need.Finding look(String frame, String reference) {
    for (Endpoint subscription : subscriptions) {
      if (Need.Finding.of(subscription) instanceof Need.Finding.Misfit misfit) {
        return misfit;
      }
    }
    String name = plain(frame);
    if (!links.containsKey(name)
        && links.values().stream().noneMatch(link -> link.parent().equals(name))) {
      return new Need.Finding.Missing();
    }
    return lookUp(frame, reference, Long.MAX_VALUE, Interest.NONE).isPresent()
        ? new Need.Finding.Ready()
        : new Need.Finding.Inactive("no transforms join it to " + reference);
  }

  /** The pose of one frame in another; empty if no chain of fresh transforms joins them. */
  Optional<Pose> lookUp(String frame, String reference, long maxAgeNanos, Interest interest) {
    Map<String, Pose> ofReference = inAncestors(plain(reference), maxAgeNanos, interest);
    for (var ancestor : inAncestors(plain(frame), maxAgeNanos, interest).entrySet()) {
      Pose origin = ofReference.get(ancestor.getKey());
      if (origin != null) {
        return Optional.of(Geometry.compose(Geometry.inverse(origin), ancestor.getValue()));
      }
    }
    return Optional.empty();
  }

  /** A frame's pose in itself and in each frame above it, nearest first. */
  private Map<String, Pose> inAncestors(String frame, long maxAgeNanos, Interest interest) {
    long now = now();
    Map<String, Pose> poses = new LinkedHashMap<>();
    Pose pose = Geometry.IDENTITY;
    String at = frame;
    while (poses.size() < DEEPEST && poses.putIfAbsent(at, pose) == null) {
      interest.read(at);
      Link link = links.get(at);
      if (link == null || (!link.fixed() && now - link.nanos() > maxAgeNanos)) {
        break;
      }
      pose = Geometry.compose(link.pose(), pose);
      at = link.parent();
    }
    return poses;
  }

  /** ROS 1's frames began with a slash. */
  private static String plain(String frame) {
    return frame.startsWith("/") ? frame.substring(1) : frame;
  }
}
