/** The wording that errors share. */
@NullMarked
package dev.belay.core.text;

import org.jspecify.annotations.NullMarked;
