/** The wording that errors share. */
@NullMarked
package dev.belay.msg.text;

import org.jspecify.annotations.NullMarked;
