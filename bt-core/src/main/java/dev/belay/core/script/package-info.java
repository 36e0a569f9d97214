/** The script language and its rules for numbers and text. Internal to the engine. */
@NullMarked
package dev.belay.core.script;

import org.jspecify.annotations.NullMarked;
