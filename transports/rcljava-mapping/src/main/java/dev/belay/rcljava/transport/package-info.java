/** All of the rcljava transport that compiles without rcljava. */
@NullMarked
package dev.belay.rcljava.transport;

import org.jspecify.annotations.NullMarked;
