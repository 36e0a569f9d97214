package dev.belay.core;

import dev.belay.core.script.Scalars;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nodes with the behaviour of BehaviorTree.CPP 3.8. */
final class Version3 {
  private Version3() {}

  /** Counts its finished children afresh on each tick, in order. */
  static final class Parallel extends ParallelBase {
    static final Input<Integer> SUCCESS =
        Port.input("success_threshold", Integer.class, "How many children must succeed; -1 is all");
    static final Input<Integer> OLDEST_SUCCESS =
        Port.input("threshold", Integer.class, "The first name of success_threshold");
    static final Input<Integer> FAILURE =
        Port.input("failure_threshold", Integer.class, "How many failures end it").withDefault(1);
    static final List<Port<?>> PORTS = List.of(SUCCESS, OLDEST_SUCCESS, FAILURE, HALT_ORDER);

    private final Input<Integer> successPort;
    private final boolean countsFailures;

    Parallel(NodeConfig config) {
      super(config, List.of(SUCCESS, OLDEST_SUCCESS, FAILURE));
      successPort = config.isGiven(OLDEST_SUCCESS) ? OLDEST_SUCCESS : SUCCESS;
      // The releases that had "threshold" failed only when success was out of reach.
      countsFailures = !config.isGiven(OLDEST_SUCCESS) || config.isGiven(FAILURE);
      if (!config.isGiven(successPort)) {
        config.reportError(
            "the port \"success_threshold\" is missing, which version 3 requires",
            "add it, or add BTCPP_format=\"4\" to <root>");
      }
    }

    @Override
    protected Status tick() {
      int needed = threshold(successPort, read(successPort));
      int fatal = countsFailures ? threshold(FAILURE, read(FAILURE)) : -1;
      int successes = 0;
      int failures = 0;
      markRunning();
      for (Node child : children) {
        Status result = child.isCompleted() ? child.status() : child.execute();
        if (result == Status.SUCCESS && ++successes == needed) {
          resetChildren("success_threshold reached");
          return result;
        }
        if (result == Status.FAILURE
            && (++failures == fatal || failures > children.length - needed)) {
          resetChildren(
              failures == fatal ? "failure_threshold reached" : "success_threshold out of reach");
          return result;
        }
      }
      return Status.RUNNING;
    }
  }

  /** BlackboardCheckInt and its like. They compare on every tick. */
  static final class Check extends Decorator {
    static final Input<Object> A = Port.input("value_A", Object.class, "One value").required();
    static final Input<Object> B = Port.input("value_B", Object.class, "The other").required();
    static final Input<Status> ON_MISMATCH =
        Port.input("return_on_mismatch", Status.class, "What to return if they differ")
            .withDefault(Status.FAILURE);

    private final Input<?> first;
    private final Input<?> second;

    Check(NodeConfig config, Class<?> type) {
      super(config);
      first = Port.input(A.name(), type, "");
      second = Port.input(B.name(), type, "");
      for (Input<?> port : List.of(first, second)) {
        if (config.attribute(port.name()).isPresent() && config.keyOf(port).isEmpty()) {
          try {
            config.read(port);
          } catch (PortException e) {
            config.reportError(e.detail(), "");
          }
        }
      }
    }

    @Override
    protected Status tick() {
      markRunning();
      Object a = config.tryRead(first);
      Object b = config.tryRead(second);
      boolean same =
          (a instanceof Double x && b instanceof Double y)
              ? Math.abs(x - y) <= Scalars.EPSILON
              : a != null && a.equals(b);
      if (same) {
        return tickChild();
      }
      resetChild("the values differ");
      return Objects.requireNonNullElse(config.tryRead(ON_MISMATCH), Status.FAILURE);
    }
  }

  /** Leaves the entry untyped, and never fails. */
  static final class SetBlackboard extends BlackboardNodes.SetEntry {
    SetBlackboard(NodeConfig config) {
      super(config);
    }

    @Override
    Status store(Entry target, @Nullable Object value) {
      if (value instanceof String && target.type() != null) {
        target.copyIn(value);
      } else if (value != null) {
        target.seed(value);
      }
      return Status.SUCCESS;
    }
  }
}
