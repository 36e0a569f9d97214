/** The built-in nodes. They use only what a user's node can use. */
@NullMarked
package dev.belay.core.nodes;

import org.jspecify.annotations.NullMarked;
