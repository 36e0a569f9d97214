/** Runs trees on a robot. Start at {@link dev.belay.mission.BelayNode}. */
@NullMarked
package dev.belay.mission;

import org.jspecify.annotations.NullMarked;
