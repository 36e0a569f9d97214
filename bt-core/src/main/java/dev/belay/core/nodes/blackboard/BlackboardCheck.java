package dev.belay.core.nodes.blackboard;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import java.util.List;
import java.util.Objects;

/** Version 3: runs its child while two values are equal, and compares them on every tick. */
public final class BlackboardCheck extends Decorator {
  private static final Input<Object> A =
      Port.input("value_A", Object.class, "One value").required();
  private static final Input<Object> B =
      Port.input("value_B", Object.class, "The other").required();
  private static final Input<Status> ON_MISMATCH =
      Port.input("return_on_mismatch", Status.class, "What to return if they differ")
          .withDefault(Status.FAILURE);

  private final Input<?> first;
  private final Input<?> second;

  private BlackboardCheck(NodeConfig config, Class<?> type) {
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

  /** The type that compares values of one class, such as BlackboardCheckInt. */
  public static NodeType type(String id, Class<?> compared) {
    return NodeType.decorator(id, config -> new BlackboardCheck(config, compared))
        .withDescription("Runs its child while two values are equal.")
        .withPorts(A, B, ON_MISMATCH);
  }

  @Override
  protected Status tick() {
    markRunning();
    Object a = config().tryRead(first);
    Object b = config().tryRead(second);
    boolean same =
        (a instanceof Double x && b instanceof Double y)
            ? x.doubleValue() == y.doubleValue() || Math.abs(x - y) <= Math.ulp(1f)
            : a != null && a.equals(b);
    if (same) {
      return tickChild();
    }
    resetChild("the values differ");
    return Objects.requireNonNullElse(config().tryRead(ON_MISMATCH), Status.FAILURE);
  }
}
