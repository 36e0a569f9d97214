package dev.belay.nav2.moveit;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.moveit_msgs.BoundingVolume;
import dev.belay.interfaces.moveit_msgs.Constraints;
import dev.belay.interfaces.moveit_msgs.OrientationConstraint;
import dev.belay.interfaces.moveit_msgs.PositionConstraint;
import dev.belay.interfaces.shape_msgs.SolidPrimitive;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.text.Angles;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A pose for one link. */
record PoseTarget(String link, PoseStamped pose, double metres, double radians) implements Target {
  /** Transforms move a little between the plan and its check, which looks for gross errors. */
  private static final double SLACK_METRES = 0.01;

  private static final double SLACK_RADIANS = 0.02;

  private static final Input<String> LINK =
      Port.input("link", String.class, "The link that moves to the pose, such as the tool");
  private static final Input<PoseStamped> POSE =
      Port.input("pose", PoseStamped.class, "The target pose of the link");
  private static final Input<String> FRAME =
      Port.input(
          "frame",
          String.class,
          "The frame of position and rpy. Use these three ports instead of pose");
  private static final Input<Point> POSITION =
      Port.input("position", Point.class, "x;y;z in metres");
  private static final Input<List<Object>> RPY =
      Port.listInput("rpy", Object.class, "Roll, pitch and yaw, as in URDF: 180deg;0;1.57");
  private static final Input<Double> POSITION_TOLERANCE =
      Port.input(
              "position_tolerance", Double.class, "The allowed distance from the target, in metres")
          .withDefault(1e-4);
  private static final Input<Object> ORIENTATION_TOLERANCE =
      Port.input(
              "orientation_tolerance",
              Object.class,
              "The allowed error of the orientation, as an angle about each axis")
          .withDefault(1e-3);

  static final Form FORM =
      new Form(
          List.of(
              LINK.required(),
              POSE,
              FRAME,
              POSITION,
              RPY,
              POSITION_TOLERANCE,
              ORIENTATION_TOLERANCE),
          PoseTarget::check,
          PoseTarget::read);

  private static void check(NodeConfig config) {
    long parts = Stream.of(FRAME, POSITION, RPY).filter(config::isGiven).count();
    if (parts != (config.isGiven(POSE) ? 0 : 3)) {
      config.reportError(
          "needs either pose, or all of frame, position and rpy", "give one of the two forms");
    }
    if (config.isGiven(RPY)) {
      config.checkAtLoad(RPY, PoseTarget::rotation);
    }
    config.checkAtLoad(POSITION_TOLERANCE, given -> Checks.positive(POSITION_TOLERANCE, given));
    config.checkAtLoad(ORIENTATION_TOLERANCE, PoseTarget::angle);
  }

  private static PoseTarget read(NodeConfig config) {
    PoseStamped given =
        config.isGiven(POSE)
            ? Checks.pose(POSE, config.read(POSE))
            : Checks.pose(
                POSITION,
                new PoseStamped(
                    Header.builder().frameId(config.read(FRAME).strip()).build(),
                    new Pose(config.read(POSITION), rotation(config.read(RPY)))));
    // MoveIt treats a quaternion that is not of length 1 as no rotation.
    Quaternion q = given.pose().orientation();
    double norm = Geometry.norm(q);
    var unit = new Quaternion(q.x() / norm, q.y() / norm, q.z() / norm, q.w() / norm);
    return new PoseTarget(
        PlanRequests.name(config, LINK),
        new PoseStamped(given.header(), new Pose(given.pose().position(), unit)),
        Checks.positive(POSITION_TOLERANCE, config.read(POSITION_TOLERANCE)),
        angle(config.read(ORIENTATION_TOLERANCE)));
  }

  private static double angle(Object given) {
    return Checks.positive(ORIENTATION_TOLERANCE, Angles.yaw(given));
  }

  private static Quaternion rotation(List<Object> rpy) {
    if (rpy.size() != 3) {
      throw new IllegalArgumentException("rpy is three angles, roll;pitch;yaw, not " + rpy.size());
    }
    double[] half =
        rpy.stream().mapToDouble(each -> Checks.finite(RPY, Angles.yaw(each)) / 2).toArray();
    var origin = new Point(0, 0, 0);
    var roll = new Pose(origin, new Quaternion(Math.sin(half[0]), 0, 0, Math.cos(half[0])));
    var pitch = new Pose(origin, new Quaternion(0, Math.sin(half[1]), 0, Math.cos(half[1])));
    var yaw = new Pose(origin, Geometry.heading(2 * half[2]));
    return Geometry.compose(yaw, Geometry.compose(pitch, roll)).orientation();
  }

  @Override
  public Constraints constraints() {
    var ball =
        SolidPrimitive.builder().type_(SolidPrimitive.SPHERE).dimensions(List.of(metres)).build();
    var centre = new Pose(pose.pose().position(), Geometry.heading(0));
    var place =
        PositionConstraint.builder()
            .header(pose.header())
            .linkName(link)
            .constraintRegion(
                BoundingVolume.builder()
                    .primitives(List.of(ball))
                    .primitivePoses(List.of(centre))
                    .build())
            .weight(1)
            .build();
    var turn =
        OrientationConstraint.builder()
            .header(pose.header())
            .linkName(link)
            .orientation(pose.pose().orientation())
            .absoluteXAxisTolerance(radians)
            .absoluteYAxisTolerance(radians)
            .absoluteZAxisTolerance(radians)
            .parameterization(OrientationConstraint.ROTATION_VECTOR)
            .weight(1)
            .build();
    return Constraints.builder()
        .positionConstraints(List.of(place))
        .orientationConstraints(List.of(turn))
        .build();
  }

  /** What is wrong with where a plan leaves the link, given in the target's frame. */
  Optional<String> flawOf(Pose end) {
    Point a = end.position();
    Point b = pose.pose().position();
    double miss = Math.hypot(Math.hypot(a.x() - b.x(), a.y() - b.y()), a.z() - b.z());
    double twist = Geometry.angle(end.orientation(), pose.pose().orientation());
    return miss <= metres + SLACK_METRES && twist <= Math.sqrt(3) * radians + SLACK_RADIANS
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "the plan ends with %s %.3f m and %.3f rad from the pose",
                link,
                miss,
                twist));
  }
}
