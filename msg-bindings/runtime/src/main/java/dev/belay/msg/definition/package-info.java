/** The names and texts of ROS types, and the error for one that cannot be used. */
@NullMarked
package dev.belay.msg.definition;

import org.jspecify.annotations.NullMarked;
