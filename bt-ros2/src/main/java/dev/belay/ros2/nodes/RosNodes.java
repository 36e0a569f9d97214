package dev.belay.ros2.nodes;

import dev.belay.core.NodeRegistry;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.text.MessageConversions;
import java.util.List;

/** The nodes that reach any ROS action, service or topic from XML. */
public final class RosNodes {
  private RosNodes() {}

  /**
   * Registers {@code RosAction}, {@code RosService}, {@code RosServiceCondition}, {@code
   * RosPublish}, {@code RosReadTopic}, {@code RosWaitForMessage}, {@code WaitForLifecycleState},
   * {@code ChangeLifecycleState} and {@code WaitForGoalsToStop}, and installs {@link
   * MessageConversions}. A tree that uses them needs a {@link RosContext} among its services.
   *
   * @param interfaces those of that context
   * @return the registry
   */
  public static NodeRegistry register(NodeRegistry registry, Interfaces interfaces) {
    MessageConversions.install(registry, interfaces);
    GenericServices.TYPES.forEach(registry::register);
    List.of(RosPublish.TYPE, RosReadTopic.TYPE, RosWaitForMessage.TYPE).forEach(registry::register);
    registry.register(WaitForLifecycleState.TYPE).register(ChangeLifecycleState.TYPE);
    return registry.register(RosAction.TYPE).register(WaitForGoalsToStop.TYPE);
  }
}
