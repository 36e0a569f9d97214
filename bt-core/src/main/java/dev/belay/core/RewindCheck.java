package dev.belay.core;

import dev.belay.core.text.Wording;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Warns, at load, of a node that resumes in the middle, below a loop that restarts at its first
 * item.
 */
final class RewindCheck {
  private RewindCheck() {}

  static void run(Node root) {
    visit(root, null);
  }

  /** {@code loop} is the nearest loop above that restarts at its first item. */
  private static void visit(Node node, @Nullable NodeConfig loop) {
    if (loop != null && node.children.length > 1) {
      switch (StockNodes.idOf(node)) {
        case "SequenceWithMemory" -> warn(node.config, loop, "a halt or a failure");
        case "SequenceStar" -> warn(node.config, loop, "a failure");
        default -> {}
      }
    }
    NodeConfig nearest = rewinds(node) ? node.config : loop;
    for (Node child : node.children) {
      visit(child, nearest);
    }
  }

  /** Repeat does not count: its rounds are all alike, so it cannot resume with the wrong item. */
  private static boolean rewinds(Node node) {
    return switch (StockNodes.idOf(node)) {
      case "LoopInt", "LoopDouble", "LoopBool", "LoopString" -> true;
      case "ForEach" -> {
        Map<String, String> keys = node.config.keys();
        String start = keys.get("start");
        yield start == null || !start.equals(keys.get("index"));
      }
      default -> false;
    };
  }

  private static void warn(NodeConfig memory, NodeConfig loop, String event) {
    memory.warn(
        "after %s it goes on in the middle, but the loop %s at %s starts again at its first item, so the remaining steps get the wrong item"
            .formatted(event, Wording.quote(loop.name()), loop.position()),
        "use a Sequence in a ForEach under PauseWhen, or a ForEach with start=\"{i}\" index=\"{i}\"");
  }
}
