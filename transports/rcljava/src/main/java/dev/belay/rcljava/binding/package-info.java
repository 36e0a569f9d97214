/** The only code that imports rcljava. */
@NullMarked
package dev.belay.rcljava.binding;

import org.jspecify.annotations.NullMarked;
