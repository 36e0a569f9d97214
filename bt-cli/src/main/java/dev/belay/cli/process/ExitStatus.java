package dev.belay.cli.process;

/** What the command exits with. After a signal the JVM gives 128 plus its number. */
public final class ExitStatus {
  public static final int SUCCESS = 0;
  public static final int FAILURE = 1;
  public static final int BAD_INPUT = 2;

  /** A goal may still be running. This overrides all other statuses. */
  public static final int GOAL_IN_DOUBT = 3;

  /** A cleanup or a stop goal did not finish. Only a goal in doubt overrides this. */
  static final int UNFINISHED = 4;

  private ExitStatus() {}
}
