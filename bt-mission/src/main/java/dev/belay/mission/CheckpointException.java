package dev.belay.mission;

import java.nio.file.Path;

/** A checkpoint that cannot be used. No goal has been sent, and its file is as it was. */
public final class CheckpointException extends RuntimeException {
  CheckpointException(Path file, String cause) {
    super("the checkpoint " + file + " " + cause);
  }
}
