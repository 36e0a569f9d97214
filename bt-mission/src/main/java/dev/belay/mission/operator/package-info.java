/**
 * Watches and commands a Belay in another process. Start at {@link
 * dev.belay.mission.operator.RemoteBelay}.
 */
@NullMarked
package dev.belay.mission.operator;

import org.jspecify.annotations.NullMarked;
