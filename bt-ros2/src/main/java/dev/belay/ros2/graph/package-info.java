/** What Belay finds out about a robot: whether it is up yet, and whether it has what trees need. */
@NullMarked
package dev.belay.ros2.graph;

import org.jspecify.annotations.NullMarked;
