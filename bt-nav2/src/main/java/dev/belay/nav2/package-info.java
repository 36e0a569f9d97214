/** Nav2's behavior tree nodes, and nodes for an arm and a gripper. */
@NullMarked
package dev.belay.nav2;

import org.jspecify.annotations.NullMarked;
