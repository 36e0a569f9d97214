/** Runs the action protocol on a transport, and follows the goals that other servers start. */
@NullMarked
package dev.belay.ros2.action.client;

import org.jspecify.annotations.NullMarked;
