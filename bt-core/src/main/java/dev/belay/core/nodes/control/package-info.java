/** The built-in controls. */
@NullMarked
package dev.belay.core.nodes.control;

import org.jspecify.annotations.NullMarked;
