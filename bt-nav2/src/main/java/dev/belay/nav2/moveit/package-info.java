/** The nodes that plan and move with MoveIt. */
@NullMarked
package dev.belay.nav2.moveit;

import org.jspecify.annotations.NullMarked;
