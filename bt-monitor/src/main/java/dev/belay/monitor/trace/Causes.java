package dev.belay.monitor.trace;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows why each node of a tree gave its latest result, and which leaf caused a halt. For the
 * ticking thread.
 */
final class Causes {
  /**
   * A node's change of status, with what the node said of it.
   *
   * @param code and {@code message} are empty if it said nothing
   * @param reading the value that it tested
   */
  record Verdict(Node node, Status status, String code, String message, @Nullable Object reading) {
    boolean isExplained() {
      return !code.isEmpty() || !message.isEmpty();
    }

    TraceObject addReasonTo(TraceObject line) {
      return line.with("reason", code.isEmpty() ? null : code)
          .with("message", isExplained() ? Values.toJson(message) : null);
    }
  }

  private static final class Slot {
    @Nullable Slot parent;

    // What the node has said since its last change of status.
    String code = "";
    String message = "";
    @Nullable Object reading;

    /** The code of its last result; null if that was not explained. */
    @Nullable String standingCode;

    // The child that changed last, in which tick, and the leaf that caused that change.
    @Nullable Node child;
    long tick;
    @Nullable Verdict origin;
  }

  private final List<Slot> slots;
  private long tick = 1;

  Causes(Tree tree) {
    slots = tree.nodes().stream().map(node -> new Slot()).toList();
    for (Node node : tree.nodes()) {
      node.children().forEach(child -> slotOf(child.config()).parent = slotOf(node.config()));
    }
  }

  private Slot slotOf(NodeConfig node) {
    return slots.get(node.uid() - 1);
  }

  void explain(NodeConfig node, String code, String message) {
    slotOf(node).code = code;
    slotOf(node).message = message;
  }

  void read(NodeConfig node, Object value) {
    slotOf(node).reading = value;
  }

  Verdict transition(Node node, Status to) {
    Slot slot = slotOf(node.config());
    var verdict = new Verdict(node, to, slot.code, slot.message, slot.reading);
    if (to != Status.IDLE && slot.parent != null) {
      slot.parent.child = node;
      slot.parent.tick = tick;
      slot.parent.origin = slot.tick == tick && !verdict.isExplained() ? slot.origin : verdict;
    }
    if (to != Status.RUNNING) {
      explain(node.config(), "", "");
      slot.reading = null;
      slot.tick = 0;
    }
    return verdict;
  }

  /**
   * Whether a result has another reason than the node's last result, or has none where the last
   * result had one.
   */
  boolean hasNewReason(Verdict result) {
    Slot slot = slotOf(result.node().config());
    String before = slot.standingCode;
    slot.standingCode = result.isExplained() ? result.code() : null;
    return before == null ? result.isExplained() : !before.equals(slot.standingCode);
  }

  /**
   * What made a node decide on a halt or a pause that begins at {@code first}: the leaf that has
   * just made a child change, or else the node itself, as for a Switch.
   */
  @Nullable Verdict triggerOf(HaltCause cause, Node first) {
    Node decider = cause.node();
    if (decider == null || cause.kind() == HaltCause.Kind.ERROR) {
      return null;
    }
    Slot slot = slotOf(decider.config());
    boolean byChild =
        slot.tick == tick && slot.child != null && !contains(slotOf(slot.child.config()), first);
    return byChild ? slot.origin : new Verdict(decider, decider.status(), "", "", null);
  }

  private boolean contains(Slot top, Node node) {
    Slot above = slotOf(node.config());
    while (above != null && !above.equals(top)) {
      above = above.parent;
    }
    return above != null;
  }

  void endTick() {
    tick++;
  }
}
