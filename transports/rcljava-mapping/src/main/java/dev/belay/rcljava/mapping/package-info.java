/** Converts between messages and rcljava's generated classes, by reflection alone. */
@NullMarked
package dev.belay.rcljava.mapping;

import org.jspecify.annotations.NullMarked;
