package dev.belay.core;

import dev.belay.core.text.Wording;
import org.jspecify.annotations.Nullable;

/** The facts behind one node's result. It is reused, and put into words only when asked. */
final class Verdict {
  /** What the node that is named returned. It is SUCCESS only below an inverter. */
  Status result = Status.IDLE;

  /** The outermost Inverter that the result has passed. */
  @Nullable Node inverter;

  private Node node;
  private String code = "";
  private String reason = "";
  private @Nullable HaltCause halt;
  private @Nullable Node halted;

  Verdict(Node node) {
    this.node = node;
  }

  /** The node itself decided, perhaps with a halt that began at {@code halted}. */
  void blame(Node node, Status result, @Nullable HaltCause halt, @Nullable Node halted) {
    this.node = node;
    this.result = result;
    this.inverter = null;
    this.code = node.config.failureCode;
    this.reason = node.config.failureReason;
    this.halt = halt;
    this.halted = halted;
  }

  void copy(Verdict other) {
    node = other.node;
    result = other.result;
    inverter = other.inverter;
    code = other.code;
    reason = other.reason;
    halt = other.halt;
    halted = other.halted;
  }

  TreeFailure toFailure() {
    if (result == Status.SUCCESS && inverter != null) {
      // A condition that lacks data may succeed, and has then said why.
      boolean isScript = StockNodes.idOf(node).equals("ScriptCondition");
      String success = isScript ? port("code") + " is true" : "succeeded";
      String why = reason.isEmpty() ? "" : " (" + reason + ")";
      return new TreeFailure(node, code, success + why + ", which " + inverter + " inverts");
    }
    return new TreeFailure(node, code, reason.isEmpty() ? usualReason() : reason);
  }

  private String usualReason() {
    return switch (StockNodes.idOf(node)) {
      case "ScriptCondition" -> port("code") + " is false";
      case "Precondition" -> port("if") + " is false";
      case "AlwaysFailure" -> "always fails";
      case "ForceFailure" -> "fails whenever its child ends";
      case "WasEntryUpdated" -> "the entry " + written("entry") + " was not written";
      case "LoopInt", "LoopDouble", "LoopBool", "LoopString" -> "no item is left";
      case "BlackboardCheckInt",
          "BlackboardCheckDouble",
          "BlackboardCheckString",
          "BlackboardCheckBool" ->
          written("value_A") + " and " + written("value_B") + " differ";
      default -> {
        if (halt != null) {
          yield halt.rule() + ", while " + halted + " was running";
        }
        yield node.config.kind() == NodeKind.CONDITION ? "the condition is not met" : "failed";
      }
    };
  }

  /** A port's text, also if the port names a key that holds the text. */
  private String port(String name) {
    String key = node.config.keys().get(name);
    return key == null
        ? written(name)
        : node.config
            .blackboard()
            .get(key)
            .map(text -> Wording.quote(text.toString()))
            .orElse(written(name));
  }

  private String written(String name) {
    return Wording.quote(node.config.attribute(name).orElse(""));
  }
}
