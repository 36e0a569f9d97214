/** The built-in nodes that write, remove, compare and watch entries. */
@NullMarked
package dev.belay.core.nodes.blackboard;

import org.jspecify.annotations.NullMarked;
