/** Reads XML as people save it into a small tree of elements. Internal to the engine. */
@NullMarked
package dev.belay.core.xml;

import org.jspecify.annotations.NullMarked;
