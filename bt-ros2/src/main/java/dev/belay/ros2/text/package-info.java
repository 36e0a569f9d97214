/** ROS messages as text: read from XML attributes and the command line, and written as JSON. */
@NullMarked
package dev.belay.ros2.text;

import org.jspecify.annotations.NullMarked;
