/** The page, and the server of its live view. */
@NullMarked
package dev.belay.monitor.page;

import org.jspecify.annotations.NullMarked;
