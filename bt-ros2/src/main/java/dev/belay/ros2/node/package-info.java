/** What makes a process a proper ROS 2 node: its arguments, names, parameters, log and clock. */
@NullMarked
package dev.belay.ros2.node;

import org.jspecify.annotations.NullMarked;
