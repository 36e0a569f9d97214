/** The groups of options that subcommands share, and what they set up. */
@NullMarked
package dev.belay.cli.options;

import org.jspecify.annotations.NullMarked;
