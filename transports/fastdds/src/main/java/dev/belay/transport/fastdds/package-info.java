/** The embedded transport: ROS 2's topics and services on Fast DDS, with no ROS installation. */
@NullMarked
package dev.belay.transport.fastdds;

import org.jspecify.annotations.NullMarked;
