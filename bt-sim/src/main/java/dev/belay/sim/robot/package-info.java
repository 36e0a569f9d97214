/** A simulated mobile manipulator that serves Nav2's and ros2_control's actions. */
@NullMarked
package dev.belay.sim.robot;

import org.jspecify.annotations.NullMarked;
