package dev.belay.core;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node whose failure made a tree fail. A failure is handed up from child to parent, so a
 * failure that a parent recovered from is never named. Following a tick allocates nothing.
 */
public final class FailureTracker {
  /** How a node's result depends on its children's. */
  private enum Rule {
    /** The child that ended last decided. */
    LAST,
    /** One child's success does not undo another's failure. */
    TOGETHER,
    /** The last child only tidies up after the others. */
    HANDLER,
    /** As LAST, but the node may give the same result again without its child. */
    REPLAY,
    INVERT,
    /** It fails whatever its child does. */
    OWN;

    static Rule of(Node node) {
      return switch (StockNodes.idOf(node)) {
        case "TryCatch", "TryFinally" -> HANDLER;
        case "RunOnce" -> REPLAY;
        case "Inverter" -> INVERT;
        case "ForceFailure" -> OWN;
        default ->
            node instanceof Control control && control.runsChildrenTogether() ? TOGETHER : LAST;
      };
    }
  }

  /** What is known of one node. */
  private static final class Slot {
    final Node node;
    final Rule rule;
    @Nullable Slot parent;
    Status lastResult = Status.IDLE;

    // For the current run: the child that decides the result so far, and the halt that this node
    // caused.
    @Nullable Slot decisive;
    @Nullable HaltCause halt;
    @Nullable Node halted;

    /** Why it last ended. It is copied upwards, since a child may run again meanwhile. */
    final Verdict verdict;

    /** The decisive child's verdict, as it was then. */
    final Verdict held;

    Slot(Node node) {
      this.node = node;
      this.rule = Rule.of(node);
      this.verdict = new Verdict(node);
      this.held = new Verdict(node);
    }
  }

  private final Slot[] slots;
  private volatile boolean failed;

  private FailureTracker(List<Node> nodes) {
    slots = nodes.stream().map(Slot::new).toArray(Slot[]::new);
    for (Slot slot : slots) {
      for (Node child : slot.node.children) {
        slotOf(child).parent = slot;
      }
    }
  }

  /** Follows a tree from its next tick on. */
  public static FailureTracker watch(Tree tree) {
    var tracker = new FailureTracker(tree.nodes());
    tree.addObserver(tracker.new Listener());
    return tracker;
  }

  /** Empty unless the tree's latest run ended with FAILURE. Ask while it is not being ticked. */
  public Optional<TreeFailure> failure() {
    return failed ? Optional.of(slots[0].verdict.toFailure()) : Optional.empty();
  }

  private Slot slotOf(Node node) {
    return slots[node.config.uid() - 1];
  }

  private static void judge(Slot slot, boolean wasRunning, Status result) {
    NodeConfig config = slot.node.config;
    boolean explained = !config.failureReason.isEmpty() || !config.failureCode.isEmpty();
    boolean handsOn =
        switch (slot.rule) {
          case INVERT -> slot.decisive != null;
          case HANDLER -> slot.decisive != null && wasRunning && result == Status.FAILURE;
          case OWN -> false;
          default -> slot.decisive != null && result == Status.FAILURE && !explained;
        };
    if (handsOn) {
      slot.verdict.copy(slot.held);
      if (slot.rule == Rule.INVERT) {
        slot.verdict.inverter = slot.node;
      }
    } else if (slot.rule != Rule.REPLAY || explained || slot.lastResult != result) {
      slot.verdict.blame(slot.node, result, slot.halt, slot.halted);
    }
    slot.lastResult = result;
  }

  private static void tell(Slot parent, Slot child, Status result) {
    Node[] siblings = parent.node.children;
    boolean tidiesUp = parent.rule == Rule.HANDLER && child.node == siblings[siblings.length - 1];
    if (tidiesUp && parent.decisive != null && parent.decisive != child) {
      return;
    }
    if (result == Status.FAILURE || (result == Status.SUCCESS && parent.rule == Rule.INVERT)) {
      parent.decisive = child;
      parent.held.copy(child.verdict);
    } else if (parent.decisive == child
        || (result == Status.SUCCESS && parent.rule != Rule.TOGETHER)) {
      parent.decisive = null;
    }
    if (result.isCompleted()) {
      parent.halt = null;
    }
  }

  private final class Listener implements TreeObserver {
    @Override
    public void onTransition(Node node, Status from, Status to) {
      Slot slot = slotOf(node);
      if (to.isCompleted()) {
        judge(slot, from == Status.RUNNING, to);
      }
      if (to != Status.RUNNING) {
        slot.decisive = null;
        slot.halt = null;
        node.config.failureCode = "";
        node.config.failureReason = "";
      }
      if (to == Status.IDLE) {
        return;
      }
      if (slot.parent == null) {
        failed = to == Status.FAILURE;
      } else {
        tell(slot.parent, slot, to);
      }
    }

    @Override
    public void onHalt(Node node, HaltCause cause, int order) {
      if (order == 0 && cause.kind() == HaltCause.Kind.NODE) {
        Slot decider = slotOf(Objects.requireNonNull(cause.node()));
        decider.halt = cause;
        decider.halted = node;
      }
    }

    @Override
    public void onTickEnd(Status status) {
      // A root that is skipped makes no transition.
      if (status == Status.SKIPPED) {
        failed = false;
      }
    }

    @Override
    public void onTickError(Throwable error) {
      failed = false;
    }
  }
}
