/** The narrow interface between Belay and a ROS 2 middleware. */
@NullMarked
package dev.belay.ros2.transport;

import org.jspecify.annotations.NullMarked;
