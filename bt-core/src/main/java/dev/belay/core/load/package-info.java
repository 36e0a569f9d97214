/** Reads tree files into declarations, and checks what needs no node type. */
@NullMarked
package dev.belay.core.load;

import org.jspecify.annotations.NullMarked;
