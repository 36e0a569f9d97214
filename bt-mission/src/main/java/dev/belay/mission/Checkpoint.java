package dev.belay.mission;

import java.nio.file.Path;

/**
 * Where a mission saves its progress: see {@link BelayNode#start(Tree, Checkpoint)}.
 *
 * @param resumes whether the mission continues from the progress in the file
 */
public record Checkpoint(Path file, boolean resumes) {
  /** For a mission that starts at its beginning. A file that holds unfinished work is refused. */
  public static Checkpoint saveTo(Path file) {
    return new Checkpoint(file, false);
  }

  /** For a mission that resumes from the file, and saves to it. */
  public static Checkpoint resumeFrom(Path file) {
    return new Checkpoint(file, true);
  }
}
