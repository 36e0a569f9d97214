/** A second process that cancels this one's goals if it is killed. */
@NullMarked
package dev.belay.ros2.guardian;

import org.jspecify.annotations.NullMarked;
