package dev.belay.cli.options;

import dev.belay.cli.process.BadInput;
import dev.belay.mission.Checkpoint;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code run} saves its mission's progress. */
public final class CheckpointOptions {
  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Save the progress in this file, so that --resume can continue after a crash.")
  private @Nullable Path file;

  @Option(names = "--resume", description = "Continue from the checkpoint.")
  private boolean resumes;

  public Optional<Checkpoint> chosen() {
    if (resumes && file == null) {
      throw new BadInput("--resume needs --checkpoint FILE");
    }
    return Optional.ofNullable(file).map(path -> new Checkpoint(path, resumes));
  }
}
