package dev.belay.monitor.trace;

import com.google.gson.JsonElement;
import dev.belay.core.Node;
import dev.belay.core.Tree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records the changes on one tree's blackboards. */
final class EntryRecorder implements BlackboardWatch.Listener {
  private record Written(JsonElement value, String text) {}

  private final BlackboardWatch blackboards;
  private final RunLines lines;

  /** By scope and key. For the worker's thread only. */
  private final List<Map<String, Written>> written;

  private long now;

  EntryRecorder(Tree tree, RunLines lines) {
    this.lines = lines;
    blackboards = new BlackboardWatch(tree);
    written = tree.subtrees().stream().<Map<String, Written>>map(each -> new HashMap<>()).toList();
  }

  void sampleAll(long nanos) {
    now = nanos;
    blackboards.reportChanges(this);
  }

  /** Samples the entries that a node uses, so that the trace has them as the node saw them. */
  void sample(Node node, long nanos) {
    // The queue keeps each value alive, and a value may be a whole path.
    if (!lines.worker().isBehind()) {
      now = nanos;
      blackboards.reportChanges(node, this);
    }
  }

  @Override
  public boolean changed(int scope, String key, @Nullable Object value) {
    long nanos = now;
    return lines.worker().offer(() -> write(nanos, scope, key, value));
  }

  private void write(long nanos, int scope, String key, @Nullable Object value) {
    TraceObject line = lines.line("blackboard", nanos).with("scope", scope).with("key", key);
    if (value == null) {
      written.get(scope).remove(key);
      lines.writer().write(line);
      return;
    }
    JsonElement json = Values.toJson(value);
    var next = new Written(json, json.toString());
    Written last = written.get(scope).put(key, next);
    // Many nodes write an equal value in each tick.
    if (last == null || !last.text().equals(next.text())) {
      lines.writer().write(line.with("value", json));
    }
  }

  /**
   * The entries that a node uses, as last recorded, and those that are read by scripts, such as a
   * Precondition's, on the way from {@code top} down to the node. For the worker's thread.
   */
  Map<String, JsonElement> valuesOf(Node node, Node top) {
    Map<String, JsonElement> values = new LinkedHashMap<>();
    addValues(node, blackboards.keysOf(node), values);
    for (Node above = top; !above.equals(node); ) {
      above = childToward(node, above);
      addValues(above, above.config().scriptKeys(), values);
    }
    return values;
  }

  /** UIDs count depth first. */
  private static Node childToward(Node descendant, Node parent) {
    return parent.children().stream()
        .filter(child -> child.config().uid() <= descendant.config().uid())
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  private void addValues(Node node, List<String> keys, Map<String, JsonElement> values) {
    for (String key : keys) {
      Written last = written.get(blackboards.scopeOf(node)).get(key);
      if (last != null) {
        values.putIfAbsent(key, last.value());
      }
    }
  }
}
