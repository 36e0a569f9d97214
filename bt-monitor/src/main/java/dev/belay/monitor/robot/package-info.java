/** Records a real robot's map, position and planned path, from its topics. */
@NullMarked
package dev.belay.monitor.robot;

import org.jspecify.annotations.NullMarked;
