/** What the test kit and the simulated robot share. Not for applications. */
@NullMarked
package dev.belay.sim.internal;

import org.jspecify.annotations.NullMarked;
