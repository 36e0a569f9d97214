/** The client's side of the action protocol, as state machines with no threads and no I/O. */
@NullMarked
package dev.belay.ros2.action.protocol;

import org.jspecify.annotations.NullMarked;
