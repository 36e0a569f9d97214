package dev.belay.cli.commands;

import dev.belay.cli.process.Invocation;
import java.io.IOException;

/** One of the commands of {@code belay}. Its fields hold the parsed arguments. */
public interface Subcommand {
  /** Does the command's work, and returns the exit status. */
  int execute(Invocation invocation) throws IOException;
}
