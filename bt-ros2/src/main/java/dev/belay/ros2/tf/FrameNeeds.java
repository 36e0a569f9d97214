package dev.belay.ros2.tf;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.tf2_msgs.TFMessage;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Tells {@link Needs} of the frames that a node uses. */
public final class FrameNeeds {
  private static final String KIND = "frame";

  private FrameNeeds() {}

  /** The robot's frame in the global one. */
  public static void noteRobot(NodeConfig config, Input<String> robotPort) {
    note(
        config,
        () -> Transforms.robotFrame(config, robotPort),
        () -> Transforms.globalFrame(config));
  }

  /** The frames of the poses in a port, if it has a value by now. Someone has to publish those. */
  public static void notePoses(NodeConfig config, Input<?> port) {
    if (config.options().service(Needs.class).isEmpty()) {
      return;
    }
    try {
      config.readOptional(port).stream()
          .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
          .map(pose -> ((PoseStamped) pose).header().frameId())
          .filter(frame -> !frame.isEmpty())
          .distinct()
          .forEach(frame -> note(config, () -> frame, () -> frame));
    } catch (PortException e) {
      // The loader reports a value that is no pose.
    }
  }

  /** One frame in another. The names may come from ports. */
  public static void note(NodeConfig config, Supplier<String> frame, Supplier<String> reference) {
    Needs.note(
        config,
        () -> {
          try {
            return need(config, frame.get(), reference.get());
          } catch (PortException e) {
            return Need.unnamed(KIND, "of " + config, "");
          }
        });
  }

  private static Need need(NodeConfig config, String frame, String reference) {
    RosContext ros = config.service(RosContext.class);
    String name = frame.equals(reference) ? frame : frame + " in " + reference;
    return new Need(
        KIND,
        name,
        TFMessage.TYPE.name(),
        Need.Level.ACTIVE,
        () ->
            ros.shared(TransformListener.class, () -> TransformListener.open(ros, ros.scheduler()))
                .buffer
                .look(frame, reference));
  }
}
