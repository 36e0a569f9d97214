/** A stand-in for Nav2's {@code bt_navigator}. */
@NullMarked
package dev.belay.mission.navigator;

import org.jspecify.annotations.NullMarked;
