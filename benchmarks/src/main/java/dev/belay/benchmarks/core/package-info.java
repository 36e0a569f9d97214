/** JMH benchmarks of ticking and loading trees. */
@NullMarked
package dev.belay.benchmarks.core;

import org.jspecify.annotations.NullMarked;
