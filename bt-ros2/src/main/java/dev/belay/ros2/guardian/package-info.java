/**
 * The guardian and the robot guard, which cancel the goals that their sender can no longer cancel.
 */
@NullMarked
package dev.belay.ros2.guardian;

import org.jspecify.annotations.NullMarked;
