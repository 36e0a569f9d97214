/** The progress lines about goals and the simulated robot. */
@NullMarked
package dev.belay.cli.progress;

import org.jspecify.annotations.NullMarked;
