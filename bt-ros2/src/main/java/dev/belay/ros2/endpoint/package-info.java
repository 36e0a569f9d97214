/** The subscriptions, publishers and service clients that nodes share. */
@NullMarked
package dev.belay.ros2.endpoint;

import org.jspecify.annotations.NullMarked;
