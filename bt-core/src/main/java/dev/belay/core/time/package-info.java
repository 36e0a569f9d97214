/** The two clocks that a tree runs on. */
@NullMarked
package dev.belay.core.time;

import org.jspecify.annotations.NullMarked;
