/** Nav2's controls and decorators. */
@NullMarked
package dev.belay.nav2.flow;

import org.jspecify.annotations.NullMarked;
