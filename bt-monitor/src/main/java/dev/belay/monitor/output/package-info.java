/** What every output needs: a thread, a file or an address. */
@NullMarked
package dev.belay.monitor.output;

import org.jspecify.annotations.NullMarked;
