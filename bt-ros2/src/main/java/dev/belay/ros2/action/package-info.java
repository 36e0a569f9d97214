/** ROS 2 action clients and servers, which need no tree. */
@NullMarked
package dev.belay.ros2.action;

import org.jspecify.annotations.NullMarked;
