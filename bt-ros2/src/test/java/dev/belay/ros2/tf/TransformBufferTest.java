package dev.belay.ros2.tf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.interfaces.builtin_interfaces.Time;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.geometry_msgs.Transform;
import dev.belay.interfaces.geometry_msgs.TransformStamped;
import dev.belay.interfaces.geometry_msgs.Vector3;
import dev.belay.interfaces.std_msgs.Header;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransformBufferTest {
  private static final long SECOND = 1_000_000_000;

  private long now;
  private final TransformBuffer buffer = new TransformBuffer(() -> now);

  private void add(
      String parent, String child, double x, double y, Quaternion rotation, boolean fixed) {
    buffer.add(
        new TransformStamped(
            Header.builder().frameId(parent).build(),
            child,
            new Transform(new Vector3(x, y, 0), rotation)),
        fixed);
  }

  private void assertPose(String frame, String reference, Point at, Quaternion rotation) {
    Pose pose =
        buffer.lookUp(frame, reference, SECOND, TransformBuffer.Interest.NONE).orElseThrow();
    assertThat(Geometry.distance(pose, new Pose(at, rotation))).isCloseTo(0, within(1e-9));
    assertThat(pose.position().z()).isCloseTo(at.z(), within(1e-9));
    assertThat(Geometry.angle(pose.orientation(), rotation)).isCloseTo(0, within(1e-6));
  }

  @Test
  void chainsUpAndDownTheTree() {
    add("/map", "odom", 1, 0, Geometry.heading(Math.PI / 2), false);
    add("odom", "base", 2, 0, Geometry.heading(Math.PI / 2), false);
    add("map", "dock", 0, 5, Geometry.heading(0), true);

    assertPose("base", "map", new Point(1, 2, 0), Geometry.heading(Math.PI));
    assertPose("map", "base", new Point(1, 2, 0), Geometry.heading(Math.PI));
    assertPose("dock", "base", new Point(1, -3, 0), Geometry.heading(Math.PI));
    assertThat(buffer.lookUp("base", "moon", SECOND, TransformBuffer.Interest.NONE)).isEmpty();
  }

  private void addStamped(int second, double x) {
    buffer.add(
        new TransformStamped(
            new Header(new Time(second, 0), "map"),
            "base",
            new Transform(new Vector3(x, 0, 0), Geometry.heading(0))),
        false);
  }

  @Test
  void anOlderStampDoesNotReplaceANewerUntilThatIsForgotten() {
    addStamped(100, 1);
    addStamped(99, 2);
    assertPose("base", "map", new Point(1, 0, 0), Geometry.heading(0));

    now += 11 * SECOND;
    addStamped(5, 3);
    assertPose("base", "map", new Point(3, 0, 0), Geometry.heading(0));
  }

  @Test
  void aJumpBackInTimeDropsAllButStaticTransforms() {
    now = 100 * SECOND;
    addStamped(100, 1);
    add("map", "dock", 0, 5, Geometry.heading(0), true);

    now -= SECOND / 2;

    assertThat(buffer.lookUp("base", "map", SECOND, TransformBuffer.Interest.NONE)).isEmpty();
    assertPose("dock", "map", new Point(0, 5, 0), Geometry.heading(0));
    addStamped(99, 2);
    assertPose("base", "map", new Point(2, 0, 0), Geometry.heading(0));
  }

  @Test
  void rotatesOutOfThePlane() {
    var quarterRoll = new Quaternion(Math.sqrt(0.5), 0, 0, Math.sqrt(0.5));
    add("base", "mast", 0, 0, quarterRoll, true);
    add("mast", "camera", 0, 2, Geometry.heading(0), true);

    assertPose("camera", "base", new Point(0, 0, 2), quarterRoll);
  }

  @Test
  void aStaleLinkBreaksOnlyTheChainsThatNeedIt() {
    add("map", "base", 1, 0, Geometry.heading(0), false);
    add("base", "laser", 1, 0, Geometry.heading(0), true);

    now = 2 * SECOND;

    assertThat(buffer.lookUp("laser", "map", SECOND, TransformBuffer.Interest.NONE)).isEmpty();
    assertPose("laser", "base", new Point(1, 0, 0), Geometry.heading(0));
  }

  @Test
  void survivesLoopsAndIgnoresBrokenTransforms() {
    add("a", "b", 1, 0, Geometry.heading(0), false);
    add("b", "a", 1, 0, Geometry.heading(0), false);
    add("a", "zero", 1, 0, new Quaternion(0, 0, 0, 0), false);
    add("a", "nan", Double.NaN, 0, Geometry.heading(0), false);

    assertThat(List.of("map", "zero", "nan"))
        .allMatch(
            frame -> buffer.lookUp("a", frame, SECOND, TransformBuffer.Interest.NONE).isEmpty());
  }
}
