/** The nodes for an arm and a gripper. */
@NullMarked
package dev.belay.nav2.arm;

import org.jspecify.annotations.NullMarked;
