/** The lines that tell of goals and of the simulated robot. */
@NullMarked
package dev.belay.cli.progress;

import org.jspecify.annotations.NullMarked;
