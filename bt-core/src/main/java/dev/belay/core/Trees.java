package dev.belay.core;

import dev.belay.core.load.Declaration;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes trees in Java. Import these statically:
 *
 * <pre>{@code
 * NodeSpec mission =
 *     sequence(
 *         parallel(Threshold.one(), Threshold.one(), node("Patrol"), node("WaitForLowBattery")),
 *         node("GoTo").with("pose", "{dock}"));
 * Tree tree = new TreeLoader(registry).build(mission);
 * }</pre>
 */
public final class Trees {
  private static final Object[] NO_ATTRIBUTES = {};

  private Trees() {}

  /** A node of any registered type. */
  public static NodeSpec node(String id, NodeSpec... children) {
    return spec(id, null, null, children);
  }

  /** A node of a type that need not be registered. */
  public static NodeSpec node(NodeType type, NodeSpec... children) {
    return spec(type.id(), type, null, children);
  }

  /** An action that finishes within its tick. */
  public static NodeSpec action(String name, Function<NodeConfig, Status> body) {
    return node(NodeType.simpleAction("LambdaAction", body)).named(name);
  }

  /** A condition that a lambda answers. */
  public static NodeSpec condition(String name, Predicate<NodeConfig> test) {
    return node(NodeType.simpleCondition("LambdaCondition", test)).named(name);
  }

  /** Runs {@code body} with a blackboard of its own. Remap keys with {@link NodeSpec#with}. */
  public static NodeSpec subtree(String id, NodeSpec body) {
    return spec(id, null, "SubTree", body);
  }

  /** Runs its children in turn, until one fails. */
  public static NodeSpec sequence(NodeSpec... children) {
    return node("Sequence", children);
  }

  /** Runs its children in turn, until one succeeds. */
  public static NodeSpec fallback(NodeSpec... children) {
    return node("Fallback", children);
  }

  /** Starts at its first child on every tick; a child that fails or runs halts the later ones. */
  public static NodeSpec reactiveSequence(NodeSpec... children) {
    return node("ReactiveSequence", children);
  }

  /**
   * Starts at its first child on every tick; a child that succeeds or runs halts the later ones.
   */
  public static NodeSpec reactiveFallback(NodeSpec... children) {
    return node("ReactiveFallback", children);
  }

  /** A sequence that resumes at the child that failed or was halted. */
  public static NodeSpec sequenceWithMemory(NodeSpec... children) {
    return node("SequenceWithMemory", children);
  }

  /** Ends when the given number of children have succeeded or failed, or success is impossible. */
  public static NodeSpec parallel(Threshold success, Threshold failure, NodeSpec... children) {
    return node("Parallel", children)
        .withValue("success_count", success.count())
        .withValue("failure_count", failure.count());
  }

  /** Swaps the child's success and failure. */
  public static NodeSpec inverter(NodeSpec child) {
    return node("Inverter", child);
  }

  /** Succeeds when the child ends, either way. */
  public static NodeSpec forceSuccess(NodeSpec child) {
    return node("ForceSuccess", child);
  }

  /** Fails when the child ends, either way. */
  public static NodeSpec forceFailure(NodeSpec child) {
    return node("ForceFailure", child);
  }

  /** Runs the child until it has succeeded {@code cycles} times; -1 is no limit. */
  public static NodeSpec repeat(int cycles, NodeSpec child) {
    return node("Repeat", child).withValue("num_cycles", cycles);
  }

  /** Runs the child until it succeeds, at most {@code attempts} times; -1 is no limit. */
  public static NodeSpec retry(int attempts, NodeSpec child) {
    return node("RetryUntilSuccessful", child).withValue("num_attempts", attempts);
  }

  /** Halts the child and fails after {@code limit} on the tree's clock; zero is no limit. */
  public static NodeSpec timeout(Duration limit, NodeSpec child) {
    return node("Timeout", child).withValue("msec", limit);
  }

  /** Waits for {@code time} on the tree's clock, and then runs the child. */
  public static NodeSpec delay(Duration time, NodeSpec child) {
    return node("Delay", child).withValue("delay_msec", time);
  }

  /** Is RUNNING for {@code time} on the tree's clock, and then succeeds. */
  public static NodeSpec sleep(Duration time) {
    return node("Sleep").withValue("msec", time);
  }

  /** Runs a script, such as {@code count := 0}, and succeeds. */
  public static NodeSpec script(String code) {
    return node("Script").with("code", code);
  }

  /** Succeeds if a script, such as {@code count < 3}, is true. */
  public static NodeSpec scriptCondition(String code) {
    return node("ScriptCondition").with("code", code);
  }

  public static NodeSpec alwaysSuccess() {
    return node("AlwaysSuccess");
  }

  public static NodeSpec alwaysFailure() {
    return node("AlwaysFailure");
  }

  private static NodeSpec spec(
      String id, @Nullable NodeType type, @Nullable String subtreeTag, NodeSpec... children) {
    // Errors and traces then point at the user's own line, as they do for XML.
    Optional<StackWalker.StackFrame> caller =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .filter(f -> !f.getClassName().equals(Trees.class.getName()))
                        .findFirst());
    String file = caller.map(StackWalker.StackFrame::getFileName).orElse("<java>");
    int line = caller.map(StackWalker.StackFrame::getLineNumber).orElse(0);
    var source = new Declaration.Source(file, false, true);
    List<Declaration> below = Stream.of(children).map(child -> child.declaration).toList();
    return new NodeSpec(new Declaration(id, type, subtreeTag, NO_ATTRIBUTES, below, source, line));
  }
}
