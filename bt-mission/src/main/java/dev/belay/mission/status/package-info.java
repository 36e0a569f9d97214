/** Keeps a node's status, and publishes it for operators and on {@code /diagnostics}. */
@NullMarked
package dev.belay.mission.status;

import org.jspecify.annotations.NullMarked;
