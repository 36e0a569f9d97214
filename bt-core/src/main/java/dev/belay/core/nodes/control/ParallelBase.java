package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import java.util.List;

/** What the parallel nodes share: thresholds and the order of a halt. */
abstract class ParallelBase extends Control {
  /** The values of {@code halt_order}. */
  @SuppressWarnings("IdentifierName") // They are spelled as in XML.
  enum HaltOrder {
    forward,
    reverse
  }

  static final Input<HaltOrder> HALT_ORDER =
      Port.input("halt_order", HaltOrder.class, "forward, or reverse to halt the last child first")
          .withDefault(HaltOrder.forward);

  private final boolean ordered;

  ParallelBase(NodeConfig config, List<Input<Integer>> thresholds) {
    super(config);
    ordered = config.isGiven(HALT_ORDER);
    for (Input<Integer> port : thresholds) {
      Integer literal = config.keyOf(port).isEmpty() ? config().tryRead(port) : null;
      if (literal != null && literal > childCount()) {
        config.reportError(tooHigh(port, literal), "lower it, or use -1 for all children");
      }
    }
  }

  /** The number of children that a port's value stands for. */
  final int threshold(Input<Integer> port, int value) {
    if (value > childCount()) {
      throw new IllegalStateException(tooHigh(port, value));
    }
    return value < 0 ? Math.max(0, childCount() + value + 1) : value;
  }

  private String tooHigh(Input<Integer> port, int value) {
    return port + " is " + value + ", but the number of children is " + childCount();
  }

  @Override
  protected final boolean haltsInReverse() {
    return ordered && config().tryRead(HALT_ORDER) == HaltOrder.reverse;
  }

  @Override
  public final boolean runsChildrenTogether() {
    return true;
  }
}
