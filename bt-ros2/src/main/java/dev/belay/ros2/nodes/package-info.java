/**
 * Nodes for any ROS action, service or topic: generic ones for XML, which {@link
 * dev.belay.ros2.nodes.RosNodes} registers, and base classes for typed ones.
 */
@NullMarked
package dev.belay.ros2.nodes;

import org.jspecify.annotations.NullMarked;
