package dev.belay.mission;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.node.RosNode;
import dev.belay.ros2.transport.Transport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What a {@link BelayNodeBuilder} gives each context: a node's own, or one for each robot of a
 * fleet.
 */
record ContextSettings(
    RosArguments arguments,
    boolean guarded,
    boolean guardRequired,
    BiConsumer<GoalHandle<?, ?>, HaltOutcome> escalation,
    Consumer<String> unfinished,
    boolean closeAtExit) {

  RosContext.Builder builder(Transport transport, Interfaces interfaces, RosNode services) {
    NodeParameters now = services.parameters();
    RosContext.Builder context =
        RosContext.builder(transport, interfaces)
            .remapping(arguments.remapping(transport.node()))
            .rosTime(services.rosTime())
            .startupTimeout(now.startupTimeout())
            .stopTimeout(now.stopTimeout())
            .lease(now.lease())
            .onEscalation(escalation)
            .onUnfinished(unfinished)
            .closeAtExit(closeAtExit);
    if (!guarded) {
      context.withoutGuardian();
    }
    return guardRequired ? context.requireGuard() : context;
  }
}
