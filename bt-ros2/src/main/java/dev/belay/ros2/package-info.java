/** Connects behavior trees to ROS 2. Start at {@link RosContext} and {@link RosActionNode}. */
@NullMarked
package dev.belay.ros2;

import org.jspecify.annotations.NullMarked;
