package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;

/** A sequence whose current index is on the blackboard, where a halt does not lose it. */
public final class PersistentSequence extends Control {
  private static final String DESCRIPTION =
      "The key that holds the index of the current child. No value means 0";
  private static final Input<Integer> INDEX =
      Port.input("current_child_idx", Integer.class, DESCRIPTION);
  private static final Output<Integer> NEXT_INDEX =
      Port.output(INDEX.name(), Integer.class, DESCRIPTION);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("PersistentSequence", PersistentSequence::new)
          .withDescription(
              "A sequence that stores the index of its current child on the blackboard")
          .withPorts(INDEX, NEXT_INDEX);

  private PersistentSequence(NodeConfig config) {
    super(config);
    if (config.keyOf(INDEX).isEmpty()) {
      throw new NodeConfigException(
          "needs a key for the index of its current child", "write " + INDEX + "=\"{index}\"");
    }
  }

  @Override
  protected Status tick() {
    int index = readOptional(INDEX).orElse(0);
    if (index < 0) {
      throw new IllegalArgumentException(INDEX + " must be 0 or above, not " + index);
    }
    markRunning();
    for (; index < childCount(); index++) {
      resetChildrenExcept(index, "its index was changed");
      Status status = tickChild(index);
      if (status == Status.RUNNING) {
        return status;
      }
      if (status == Status.FAILURE) {
        return finish(status);
      }
      write(NEXT_INDEX, index + 1);
    }
    return finish(Status.SUCCESS);
  }

  private Status finish(Status result) {
    resetChildren();
    write(NEXT_INDEX, 0);
    return result;
  }

  @Override
  protected void remember(Memory memory) {}
}
