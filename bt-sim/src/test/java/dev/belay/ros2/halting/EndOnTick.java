package dev.belay.ros2.halting;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import java.util.Map;
import java.util.function.Supplier;

/** The leaves SucceedOn, FailOn and ThrowOn, which run until their nth tick. */
public final class EndOnTick extends StatefulAction {
  private static final Input<Integer> TICK = Port.input("tick", Integer.class, "").withDefault(2);

  private final Supplier<Status> ending;
  private int ticks;

  private EndOnTick(NodeConfig config, Supplier<Status> ending) {
    super(config);
    this.ending = ending;
  }

  public static void register(NodeRegistry registry) {
    Map<String, Supplier<Status>> endings =
        Map.of(
            "SucceedOn", () -> Status.SUCCESS,
            "FailOn", () -> Status.FAILURE,
            "ThrowOn",
                () -> {
                  throw new IllegalStateException("thrown on purpose");
                });
    endings.forEach(
        (id, ending) ->
            registry.register(
                NodeType.action(id, config -> new EndOnTick(config, ending)).withPorts(TICK)));
  }

  @Override
  protected Status onStart() {
    ticks = 0;
    return onRunning();
  }

  @Override
  protected Status onRunning() {
    return ++ticks >= read(TICK) ? ending.get() : Status.RUNNING;
  }

  @Override
  protected void onHalted() {}
}
