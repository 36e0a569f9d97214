package dev.belay.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** The engine's own node types. */
final class BuiltIns {
  /** The type of every SubTree node. */
  static final NodeType SUBTREE =
      type("SubTree", NodeKind.SUBTREE, Decorators.PassThrough::new)
          .withDescription("Runs another tree, with a blackboard of its own.");

  private BuiltIns() {}

  static List<NodeType> version4() {
    List<NodeType> types = new ArrayList<>();
    types.addAll(controls());
    types.addAll(decorators());
    types.addAll(leaves());
    types.add(SUBTREE);
    return types;
  }

  /** The types that only version 3 has, or that behave differently there. */
  static List<NodeType> version3() {
    return List.of(
        control("SequenceStar", "SequenceWithMemory, but a halt rewinds it.", Series::star),
        control("Parallel", "Ticks all children.", Version3.Parallel::new)
            .withPorts(Version3.Parallel.PORTS),
        decorator("Repeat", "Repeats a child.", c -> new Repeat(c, Status.SUCCESS, false))
            .withPorts(Repeat.NUM_CYCLES),
        retry3("RetryUntilSuccessful"),
        retry3("RetryUntilSuccesful"),
        action("SetBlackboard", "Writes an entry.", Version3.SetBlackboard::new)
            .withPorts(BlackboardNodes.SetEntry.VALUE, BlackboardNodes.SetEntry.OUTPUT_KEY),
        check3("BlackboardCheckInt", Integer.class),
        check3("BlackboardCheckDouble", Double.class),
        check3("BlackboardCheckString", String.class),
        check3("BlackboardCheckBool", Boolean.class));
  }

  private static List<NodeType> controls() {
    List<NodeType> types = new ArrayList<>();
    Collections.addAll(
        types,
        control("Sequence", "Runs its children in turn, until one fails.", Series::sequence),
        control("Fallback", "Runs its children in turn, until one succeeds.", Series::fallback),
        control("AsyncSequence", "A Sequence that yields between children.", Series::asyncSequence),
        control("AsyncFallback", "A Fallback that yields between children.", Series::asyncFallback),
        control(
            "SequenceWithMemory",
            "A Sequence that resumes at the child that failed or was halted.",
            Series::withMemory),
        control(
            "ReactiveSequence",
            "A Sequence that starts at its first child on every tick.",
            c -> new Reactive(c, Status.SUCCESS)),
        control(
            "ReactiveFallback",
            "A Fallback that starts at its first child on every tick.",
            c -> new Reactive(c, Status.FAILURE)),
        control(
                "Parallel",
                "Ticks all children, and halts the rest once its result is certain.",
                Parallel::new)
            .withPorts(Parallel.SUCCESS_COUNT, Parallel.FAILURE_COUNT, Parallel.HALT_ORDER),
        control("ParallelAll", "Ticks all children until all have finished.", ParallelAll::new)
            .withPorts(ParallelAll.MAX_FAILURES),
        control(
            "IfThenElse",
            "Runs the second child if the first succeeds, else the third.",
            Branches.IfThenElse::new),
        control(
            "WhileDoElse",
            "An IfThenElse that tests its condition on every tick.",
            Branches.WhileDoElse::new),
        control("TryCatch", "A Sequence whose last child runs only after a failure.", TryCatch::new)
            .withPorts(TryCatch.CATCH_ON_HALT)
            .withChildCount(2, Integer.MAX_VALUE));
    for (int count = 2; count <= 6; count++) {
      List<Input<String>> cases = Switch.casePorts(count);
      types.add(
          control(
                  "Switch" + count,
                  "Runs the child of the first case that matches, or else the last child.",
                  c -> new Switch(c, cases))
              .withPorts(Switch.VARIABLE)
              .withPorts(cases));
    }
    return types;
  }

  private static List<NodeType> decorators() {
    return List.of(
        mapping("Inverter", "Swaps success and failure.", Status.FAILURE, Status.SUCCESS),
        mapping("ForceSuccess", "Succeeds when its child ends.", Status.SUCCESS, Status.SUCCESS),
        mapping("ForceFailure", "Fails when its child ends.", Status.FAILURE, Status.FAILURE),
        decorator(
            "KeepRunningUntilFailure",
            "Runs its child again and again, until it fails.",
            Decorators.KeepRunning::new),
        decorator(
                "Repeat",
                "Runs its child again while it succeeds.",
                c -> new Repeat(c, Status.SUCCESS, true))
            .withPorts(Repeat.NUM_CYCLES),
        decorator(
                "RetryUntilSuccessful",
                "Runs its child again while it fails.",
                c -> new Repeat(c, Status.FAILURE, true))
            .withPorts(Repeat.NUM_ATTEMPTS),
        decorator("Timeout", "Halts its child and fails if it takes too long.", Timed.Timeout::new)
            .withPorts(Timed.TIMEOUT),
        decorator("Delay", "Waits, and then runs its child.", Timed.Delay::new)
            .withPorts(Timed.DELAY),
        decorator("RunOnce", "Runs its child to its end only once.", Decorators.RunOnce::new)
            .withPorts(Decorators.RunOnce.THEN_SKIP),
        decorator(
                "Precondition",
                "Starts its child only if a script is true.",
                ScriptNodes.Precondition::new)
            .withPorts(ScriptNodes.IF, ScriptNodes.ELSE),
        loop("LoopInt", Integer.class),
        loop("LoopBool", Boolean.class),
        loop("LoopDouble", Double.class),
        loop("LoopString", String.class),
        whenUpdated("SkipUnlessUpdated", "Is skipped unless an entry was written.", Status.SKIPPED),
        whenUpdated("WaitValueUpdate", "Waits until an entry is written.", Status.RUNNING));
  }

  private static List<NodeType> leaves() {
    return List.of(
        action("AlwaysSuccess", "Succeeds.", c -> new LambdaLeaves.Condition(c, node -> true)),
        action("AlwaysFailure", "Fails.", c -> new LambdaLeaves.Condition(c, node -> false)),
        action("Sleep", "Waits, and then succeeds.", Timed.Sleep::new).withPorts(Timed.SLEEP),
        action("Script", "Runs a script.", ScriptNodes.Action::new).withPorts(ScriptNodes.CODE),
        type("ScriptCondition", NodeKind.CONDITION, ScriptNodes.Condition::new)
            .withDescription("Succeeds if a script is true.")
            .withPorts(ScriptNodes.CODE),
        action("SetBlackboard", "Writes text or a copy to an entry.", BlackboardNodes.SetEntry::new)
            .withPorts(BlackboardNodes.SetEntry.VALUE, BlackboardNodes.SetEntry.OUTPUT_KEY),
        action("UnsetBlackboard", "Removes an entry.", BlackboardNodes.UnsetEntry::new)
            .withPorts(BlackboardNodes.UnsetEntry.KEY),
        action(
                "WasEntryUpdated",
                "Succeeds if an entry was written since this node last looked.",
                BlackboardNodes.WasUpdated::new)
            .withPorts(BlackboardNodes.ENTRY));
  }

  private static NodeType mapping(String id, String description, Status success, Status failure) {
    return decorator(id, description, c -> new Decorators.Mapping(c, success, failure));
  }

  private static NodeType whenUpdated(String id, String description, Status otherwise) {
    return decorator(id, description, c -> new BlackboardNodes.WhenUpdated(c, otherwise))
        .withPorts(BlackboardNodes.ENTRY);
  }

  private static <T> NodeType loop(String id, Class<T> element) {
    Output<T> value = Port.output("value", element, "The item of this round");
    return decorator(
            id, "Runs its child for each item of a queue.", c -> new Loop<>(c, element, value))
        .withPorts(Loop.QUEUE, Loop.IF_EMPTY, value);
  }

  private static NodeType retry3(String id) {
    return decorator(id, "Retries a child.", c -> new Repeat(c, Status.FAILURE, false))
        .withPorts(Repeat.NUM_ATTEMPTS);
  }

  private static NodeType check3(String id, Class<?> compared) {
    return decorator(
            id, "Runs its child while two values are equal.", c -> new Version3.Check(c, compared))
        .withPorts(Version3.Check.A, Version3.Check.B, Version3.Check.ON_MISMATCH);
  }

  private static NodeType control(String id, String text, Function<NodeConfig, Node> factory) {
    return type(id, NodeKind.CONTROL, factory).withDescription(text);
  }

  private static NodeType decorator(String id, String text, Function<NodeConfig, Node> factory) {
    return type(id, NodeKind.DECORATOR, factory).withDescription(text);
  }

  private static NodeType action(String id, String text, Function<NodeConfig, Node> factory) {
    return type(id, NodeKind.ACTION, factory).withDescription(text);
  }

  private static NodeType type(String id, NodeKind kind, Function<NodeConfig, Node> factory) {
    return NodeType.of(id, kind, NodeType.Origin.ENGINE, factory);
  }
}
