package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;

/** Pauses its work while a condition holds, and runs a handler meanwhile. */
public final class PauseWhen extends Control {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("PauseWhen", PauseWhen::new)
          .withDescription(
              "Pauses its second child while its first child succeeds. Its third child runs"
                  + " during the pause.")
          .withChildCount(2, 3);

  private static final int CONDITION = 0;
  private static final int WORK = 1;
  private static final int HANDLER = 2;

  private enum Phase {
    WORKING,
    HANDLING,
    HANDLED
  }

  private Phase phase = Phase.WORKING;

  /**
   * Whether the condition has failed since the handler started, so that a success is a new reason
   * to run the handler.
   */
  private boolean cleared;

  private PauseWhen(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    Status condition = tickChild(CONDITION);
    if (condition != Status.RUNNING) {
      resetChild(CONDITION);
    }
    // A condition that has no answer yet pauses the work too, but does not start the handler.
    boolean holdsWork = condition == Status.SUCCESS || condition == Status.RUNNING;
    if (condition == Status.SUCCESS
        && (phase == Phase.WORKING || (phase == Phase.HANDLED && cleared))) {
      phase = Phase.HANDLING;
      cleared = false;
    }
    cleared |= !holdsWork;
    if (holdsWork || phase == Phase.HANDLING) {
      pauseChild(
          WORK, phase == Phase.WORKING ? "its condition has no answer" : "its condition held");
    }
    if (phase == Phase.HANDLING) {
      Status handled = childCount() > HANDLER ? tickChild(HANDLER) : Status.SUCCESS;
      if (handled == Status.RUNNING) {
        return handled;
      }
      if (handled == Status.FAILURE) {
        return end(handled, "its handler failed");
      }
      if (childCount() > HANDLER) {
        resetChild(HANDLER);
      }
      phase = Phase.HANDLED;
    }
    if (holdsWork) {
      return Status.RUNNING;
    }
    phase = Phase.WORKING;
    Status result = tickChild(WORK);
    return result == Status.RUNNING ? result : end(result, "its work ended");
  }

  private Status end(Status result, String rule) {
    resetChildren(rule);
    onReset();
    return result;
  }

  @Override
  protected void onReset() {
    phase = Phase.WORKING;
  }

  @Override
  protected void remember(Memory memory) {
    phase = memory.keep("phase", phase);
    cleared = memory.keep("cleared", cleared);
  }
}
