package dev.belay.core.nodes;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.nodes.blackboard.BlackboardCheck;
import dev.belay.core.nodes.blackboard.SetBlackboard;
import dev.belay.core.nodes.blackboard.SkipUnlessUpdated;
import dev.belay.core.nodes.blackboard.UnsetBlackboard;
import dev.belay.core.nodes.blackboard.WaitValueUpdate;
import dev.belay.core.nodes.blackboard.WasEntryUpdated;
import dev.belay.core.nodes.control.AsyncFallback;
import dev.belay.core.nodes.control.AsyncSequence;
import dev.belay.core.nodes.control.Fallback;
import dev.belay.core.nodes.control.IfThenElse;
import dev.belay.core.nodes.control.Parallel;
import dev.belay.core.nodes.control.ParallelAll;
import dev.belay.core.nodes.control.ParallelV3;
import dev.belay.core.nodes.control.PauseWhen;
import dev.belay.core.nodes.control.ReactiveFallback;
import dev.belay.core.nodes.control.ReactiveSequence;
import dev.belay.core.nodes.control.Sequence;
import dev.belay.core.nodes.control.SequenceStar;
import dev.belay.core.nodes.control.SequenceWithMemory;
import dev.belay.core.nodes.control.Switch;
import dev.belay.core.nodes.control.TryCatch;
import dev.belay.core.nodes.control.WhileDoElse;
import dev.belay.core.nodes.decorator.ForEach;
import dev.belay.core.nodes.decorator.ForceFailure;
import dev.belay.core.nodes.decorator.ForceSuccess;
import dev.belay.core.nodes.decorator.Inverter;
import dev.belay.core.nodes.decorator.KeepRunningUntilFailure;
import dev.belay.core.nodes.decorator.Loop;
import dev.belay.core.nodes.decorator.Repeat;
import dev.belay.core.nodes.decorator.RetryUntilSuccessful;
import dev.belay.core.nodes.decorator.RunOnce;
import dev.belay.core.nodes.decorator.WaitUntil;
import dev.belay.core.nodes.script.Log;
import dev.belay.core.nodes.script.Precondition;
import dev.belay.core.nodes.script.Script;
import dev.belay.core.nodes.script.ScriptCondition;
import dev.belay.core.nodes.time.Delay;
import dev.belay.core.nodes.time.Sleep;
import dev.belay.core.nodes.time.Timeout;
import java.util.List;

/** Lists the nodes that every registry starts with. */
public final class BuiltInNodes implements NodeRegistry.BuiltIns {
  /** For {@link java.util.ServiceLoader}. */
  public BuiltInNodes() {}

  @Override
  public List<NodeType> version4() {
    return List.of(
        Sequence.TYPE,
        Fallback.TYPE,
        AsyncSequence.TYPE,
        AsyncFallback.TYPE,
        SequenceWithMemory.TYPE,
        ReactiveSequence.TYPE,
        ReactiveFallback.TYPE,
        Parallel.TYPE,
        ParallelAll.TYPE,
        IfThenElse.TYPE,
        WhileDoElse.TYPE,
        TryCatch.TYPE,
        Inverter.TYPE,
        ForceSuccess.TYPE,
        ForceFailure.TYPE,
        KeepRunningUntilFailure.TYPE,
        Repeat.TYPE,
        RetryUntilSuccessful.TYPE,
        RunOnce.TYPE,
        Timeout.TYPE,
        Delay.TYPE,
        Sleep.TYPE,
        Script.TYPE,
        ScriptCondition.TYPE,
        Precondition.TYPE,
        SetBlackboard.TYPE,
        UnsetBlackboard.TYPE,
        WasEntryUpdated.TYPE,
        SkipUnlessUpdated.TYPE,
        WaitValueUpdate.TYPE,
        Switch.type(2),
        Switch.type(3),
        Switch.type(4),
        Switch.type(5),
        Switch.type(6),
        Loop.type("LoopInt", Integer.class),
        Loop.type("LoopBool", Boolean.class),
        Loop.type("LoopDouble", Double.class),
        Loop.type("LoopString", String.class),
        NodeType.simpleAction("AlwaysSuccess", node -> Status.SUCCESS).withDescription("Succeeds."),
        NodeType.simpleAction("AlwaysFailure", node -> Status.FAILURE).withDescription("Fails."));
  }

  @Override
  public List<NodeType> additions() {
    return List.of(PauseWhen.TYPE, ForEach.TYPE, WaitUntil.TYPE, Log.TYPE);
  }

  @Override
  public List<NodeType> version3() {
    return List.of(
        SequenceStar.TYPE,
        ParallelV3.TYPE,
        Repeat.version3("Repeat"),
        RetryUntilSuccessful.version3("RetryUntilSuccessful"),
        RetryUntilSuccessful.version3("RetryUntilSuccesful"),
        SetBlackboard.VERSION_3,
        BlackboardCheck.type("BlackboardCheckInt", Integer.class),
        BlackboardCheck.type("BlackboardCheckDouble", Double.class),
        BlackboardCheck.type("BlackboardCheckString", String.class),
        BlackboardCheck.type("BlackboardCheckBool", Boolean.class));
  }
}
