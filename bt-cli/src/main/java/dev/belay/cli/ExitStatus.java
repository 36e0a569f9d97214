package dev.belay.cli;

/** What the command exits with. After a signal the JVM gives 128 plus its number. */
final class ExitStatus {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;
  static final int BAD_INPUT = 2;

  /** Comes ahead of all the others. */
  static final int GOAL_IN_DOUBT = 3;

  private ExitStatus() {}
}
