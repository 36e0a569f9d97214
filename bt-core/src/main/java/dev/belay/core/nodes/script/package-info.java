/** The built-in nodes that run a script. */
@NullMarked
package dev.belay.core.nodes.script;

import org.jspecify.annotations.NullMarked;
