/** The life of the process: its output, its shutdown and its exit status. */
@NullMarked
package dev.belay.cli.process;

import org.jspecify.annotations.NullMarked;
