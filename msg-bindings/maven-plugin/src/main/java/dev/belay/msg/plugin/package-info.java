/** The Maven plugin that generates records from ROS 2 interface definitions. */
@NullMarked
package dev.belay.msg.plugin;

import org.jspecify.annotations.NullMarked;
