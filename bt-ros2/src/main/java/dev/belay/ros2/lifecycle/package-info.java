/** Finds out whether a server belongs to a lifecycle node that is not active. */
@NullMarked
package dev.belay.ros2.lifecycle;

import org.jspecify.annotations.NullMarked;
