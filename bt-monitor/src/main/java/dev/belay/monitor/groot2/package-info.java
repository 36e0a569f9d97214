/** Groot2's socket and log file. */
@NullMarked
package dev.belay.monitor.groot2;

import org.jspecify.annotations.NullMarked;
