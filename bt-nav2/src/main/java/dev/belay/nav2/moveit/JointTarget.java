package dev.belay.nav2.moveit;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.interfaces.moveit_msgs.Constraints;
import dev.belay.interfaces.moveit_msgs.JointConstraint;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Joints;
import dev.belay.ros2.text.Angles;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A position for each joint of a group. */
record JointTarget(List<String> names, List<Double> positions, double tolerance) implements Target {
  /** MoveIt's own client has the same default. */
  static final double USUAL_TOLERANCE = 1e-4;

  /** MoveIt merges way points that are within 0.001 of each other. */
  private static final double SLACK = 0.002;

  private static final Input<Object> TOLERANCE =
      Port.input("tolerance", Object.class, "How far each joint may end from its position")
          .withDefault(USUAL_TOLERANCE);

  static final Form FORM =
      new Form(
          List.of(Joints.NAMES.required(), Joints.POSITIONS.required(), TOLERANCE),
          config -> {
            Joints.checkAtLoad(config, Joints.POSITIONS);
            config.checkAtLoad(TOLERANCE, JointTarget::tolerance);
          },
          JointTarget::read);

  private static JointTarget read(NodeConfig config) {
    List<String> names = Joints.names(config);
    return new JointTarget(
        names, Joints.positions(config, names), tolerance(config.read(TOLERANCE)));
  }

  private static double tolerance(Object given) {
    return Checks.positive(TOLERANCE, Angles.yaw(given));
  }

  @Override
  public Constraints constraints() {
    return Constraints.builder()
        .jointConstraints(
            IntStream.range(0, names.size())
                .mapToObj(
                    i ->
                        new JointConstraint(
                            names.get(i), positions.get(i), tolerance, tolerance, 1))
                .toList())
        .build();
  }

  /**
   * What is wrong with the end of a plan. MoveIt reports success although it has ignored a joint
   * that it does not know, chosen a random position for a joint that is not named, or stopped at a
   * limit.
   */
  Optional<String> flawOf(RobotState end) {
    List<String> planned = end.jointState().name();
    List<String> group =
        Stream.concat(planned.stream(), end.multiDofJointState().jointNames().stream()).toList();
    if (!Set.copyOf(group).equals(Set.copyOf(names)) || group.size() > planned.size()) {
      return Optional.of(
          "joints must name each joint of the group, "
              + String.join(";", group)
              + ", and not "
              + String.join(";", names));
    }
    for (int i = 0; i < names.size(); i++) {
      double at = end.jointState().position().get(planned.indexOf(names.get(i)));
      // A continuous joint takes the shorter way round.
      if (Math.abs(Math.IEEEremainder(at - positions.get(i), 2 * Math.PI)) > tolerance + SLACK) {
        return Optional.of(
            String.format(
                Locale.ROOT,
                "the plan ends with %s at %.4f, not %.4f, which may be beyond its limit",
                names.get(i),
                at,
                positions.get(i)));
      }
    }
    return Optional.empty();
  }
}
