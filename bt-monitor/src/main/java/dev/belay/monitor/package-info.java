/** Shows what trees and their goals do: traces, a live page, reports and Groot2. */
@NullMarked
package dev.belay.monitor;

import org.jspecify.annotations.NullMarked;
