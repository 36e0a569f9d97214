/** The nodes that work on poses and paths, and send nothing. */
@NullMarked
package dev.belay.nav2.poses;

import org.jspecify.annotations.NullMarked;
