/** Measures halts, start-up and footprint of the real command, over DDS. */
@NullMarked
package dev.belay.benchmarks.halt;

import org.jspecify.annotations.NullMarked;
