/**
 * How goals are handed to others, and kept by them: their text, the guard's protocol and the file.
 */
@NullMarked
package dev.belay.ros2.supervision;

import org.jspecify.annotations.NullMarked;
