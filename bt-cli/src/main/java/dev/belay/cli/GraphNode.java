package dev.belay.cli;

import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalGuard;
import dev.belay.ros2.guardian.Guardian;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.node.RosNode;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;

/**
 * A ROS node: its goals and servers, and its log, parameters and time. Closing the context closes
 * all.
 */
record GraphNode(RosContext ros, RosNode services) {
  /**
   * Opens the transport. With {@code guarded}, a second process cancels the goals if this one dies.
   */
  static GraphNode open(
      String transportName,
      TransportOptions options,
      RosArguments arguments,
      NodeParameters parameters,
      boolean guarded) {
    Remapping remapping = arguments.remapping(options.node());
    Transport transport = TransportProvider.named(transportName).open(options);
    try {
      RosNode services = RosNode.start(transport, options.interfaces(), arguments, parameters);
      RosContext ros =
          RosContext.builder(transport, options.interfaces())
              .remapping(remapping)
              .rosTime(services.rosTime())
              .startupTimeout(parameters.startupTimeout())
              .guard(guarded ? Guardian.start(transportName, options) : GoalGuard.NONE)
              .closeAtExit(false)
              .build();
      services.followParameters(now -> ros.setStopTimeout(now.stopTimeout()));
      return new GraphNode(ros, ros.own(services));
    } catch (RuntimeException e) {
      transport.close();
      throw e;
    }
  }
}
