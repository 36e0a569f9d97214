/** How values become the types that ports and scripts want, and how to add to that. */
@NullMarked
package dev.belay.core.value;

import org.jspecify.annotations.NullMarked;
