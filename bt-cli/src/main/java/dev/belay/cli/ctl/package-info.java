/** The work of {@code belay ctl}. */
@NullMarked
package dev.belay.cli.ctl;

import org.jspecify.annotations.NullMarked;
