/** Transforms for nodes. Start at {@link dev.belay.ros2.tf.Transforms}. */
@NullMarked
package dev.belay.ros2.tf;

import org.jspecify.annotations.NullMarked;
