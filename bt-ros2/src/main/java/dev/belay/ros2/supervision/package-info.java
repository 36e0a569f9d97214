/**
 * How goals are handed to other processes, and kept by them: their JSON form, the guard's protocol
 * and the file of leftovers.
 */
@NullMarked
package dev.belay.ros2.supervision;

import org.jspecify.annotations.NullMarked;
