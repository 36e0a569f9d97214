/** The states of a tree, which thread has it, and the wait between its ticks. */
@NullMarked
package dev.belay.core.run;

import org.jspecify.annotations.NullMarked;
