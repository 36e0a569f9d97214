/** Turns what trees and goals do into the lines of a trace. */
@NullMarked
package dev.belay.monitor.trace;

import org.jspecify.annotations.NullMarked;
