/** One class for each subcommand, and what they print. */
@NullMarked
package dev.belay.cli.commands;

import org.jspecify.annotations.NullMarked;
