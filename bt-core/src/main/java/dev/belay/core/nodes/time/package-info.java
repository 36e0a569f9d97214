/** The built-in nodes that follow the tree's clock. */
@NullMarked
package dev.belay.core.nodes.time;

import org.jspecify.annotations.NullMarked;
