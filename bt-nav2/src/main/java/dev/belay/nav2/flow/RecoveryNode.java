package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** Runs its first child; each time that fails, runs its second and then the first again. */
public final class RecoveryNode extends Control {
  private static final Input<Integer> RETRIES =
      Port.input("number_of_retries", Integer.class, "How many recoveries to try; -1 for no limit")
          .withDefault(1);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("RecoveryNode", RecoveryNode::new)
          .withDescription("Runs its second child when the first fails, then retries the first")
          .withChildCount(2, 2)
          .withPorts(RETRIES);

  private static final int MAIN = 0;
  private static final int RECOVERY = 1;

  private boolean recovering;
  private long retried;

  private RecoveryNode(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    markRunning();
    int retries = read(RETRIES);
    for (int round = 0; round == 0 || mayGoRound(round); round++) {
      if (!recovering) {
        Status main = tickChild(MAIN);
        if (main != Status.FAILURE || (retries >= 0 && retried >= retries)) {
          return passOn(main);
        }
        resetChild(MAIN);
        recovering = true;
      }
      Status recovery = tickChild(RECOVERY);
      if (recovery != Status.SUCCESS) {
        return passOn(recovery == Status.RUNNING ? recovery : Status.FAILURE);
      }
      resetChild(RECOVERY);
      recovering = false;
      retried++;
    }
    return Status.RUNNING;
  }

  private Status passOn(Status status) {
    if (status != Status.RUNNING) {
      resetChildren();
      onReset();
    }
    return status;
  }

  @Override
  protected void onReset() {
    recovering = false;
    retried = 0;
  }

  @Override
  protected void remember(Memory memory) {
    recovering = memory.keep("recovering", recovering);
    retried = memory.keep("retried", retried);
  }
}
