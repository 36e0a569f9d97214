/** The monotonic time and the threads that protocol work runs on. */
@NullMarked
package dev.belay.ros2.time;

import org.jspecify.annotations.NullMarked;
