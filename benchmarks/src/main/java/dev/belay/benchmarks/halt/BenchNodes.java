package dev.belay.benchmarks.halt;

import dev.belay.core.HaltCause;
import dev.belay.core.Input;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodePlugin;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import org.jspecify.annotations.Nullable;

/**
 * The plugin that the benchmark's trees need. It prints when each halt began and its tick ended.
 */
public final class BenchNodes implements NodePlugin {
  private static final Input<Integer> GOALS = Port.input("goals", Integer.class, "How many");
  private static final Input<String> SIGNAL = Port.input("signal", String.class, "Its name");
  private static final Input<Integer> PID = Port.input("pid", Integer.class, "Who gets it");

  /** For {@link java.util.ServiceLoader}. */
  public BenchNodes() {}

  @Override
  public void register(NodeRegistry registry) {
    registry.register(NodeType.action("AwaitGoals", AwaitGoals::new).withPorts(GOALS));
    registry.register(
        NodeType.simpleAction(
                "Signal",
                config -> {
                  Child.signal(config.read(SIGNAL), config.read(PID));
                  return Status.SUCCESS;
                })
            .withPorts(SIGNAL, PID));
  }

  private static final class AwaitGoals extends StatefulAction {
    private final RosContext ros;

    AwaitGoals(NodeConfig config) {
      super(config);
      ros = config.service(RosContext.class);
      config.treeLocal(HaltPrinter.class, () -> new HaltPrinter(config));
    }

    @Override
    protected Status onStart() {
      return Status.RUNNING;
    }

    @Override
    protected Status onRunning() {
      long accepted = ros.liveGoals().stream().filter(GoalHandle::wasAccepted).count();
      return accepted == read(GOALS) ? Status.SUCCESS : Status.RUNNING;
    }

    @Override
    protected void onHalted() {}
  }

  private static final class HaltPrinter implements TreeObserver {
    private @Nullable HaltCause firstHalt;

    HaltPrinter(NodeConfig config) {
      config.tree().addObserver(this);
    }

    @Override
    public void onHalt(Node node, HaltCause cause, int order) {
      if (firstHalt == null) {
        firstHalt = cause;
      }
    }

    @Override
    public void onTickEnd(Status status) {
      if (firstHalt != null) {
        long end = System.nanoTime();
        System.out.println("halt " + firstHalt.startNanos() + " " + end);
        firstHalt = null;
      }
    }
  }
}
