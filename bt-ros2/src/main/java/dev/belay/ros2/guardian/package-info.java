/** The guardian and the robot's guard, which cancel the goals of a process that no longer can. */
@NullMarked
package dev.belay.ros2.guardian;

import org.jspecify.annotations.NullMarked;
