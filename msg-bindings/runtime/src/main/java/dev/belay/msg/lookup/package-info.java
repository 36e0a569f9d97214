/** Finds a package's definitions in folders, prefixes and jars. */
@NullMarked
package dev.belay.msg.lookup;

import org.jspecify.annotations.NullMarked;
