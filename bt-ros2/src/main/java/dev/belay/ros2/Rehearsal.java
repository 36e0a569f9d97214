package dev.belay.ros2;

import dev.belay.core.NodeConfig;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeSpec;
import dev.belay.core.Threshold;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeObserver;
import dev.belay.core.TreeOptions;
import dev.belay.core.Trees;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.time.Scheduler;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Halts a few hundred dummy goals in the background. On a robot the first halt matters most, and
 * without this rehearsal it would wait for the JVM to load, link and compile its code.
 */
final class Rehearsal {
  private static final Logger LOG = LoggerFactory.getLogger(Rehearsal.class);

  /** HotSpot compiles a method after some 250 calls. */
  private static final int HALTS = 300;

  /** An emergency stop may be a pause, which shares most of its code with a halt. */
  private static final int PAUSE_EVERY = 20;

  /** Delays the rehearsal, so that the first real goal is sent before it. */
  private static final long DELAY_NANOS = 50_000_000;

  /** Not one of Nav2's types, since the client waits briefly between their goals. */
  private static final String ACTION_TYPE = "example_interfaces/action/Fibonacci";

  /** Compiled code belongs to the process, however many contexts it has. */
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private static final class Understudy extends RosActionNode<Message, Message, Message> {
    Understudy(NodeConfig config) {
      super(config, ActionType.dynamic(ACTION_TYPE), "rehearsal");
    }

    @Override
    protected Message goal() {
      return layout().goal().defaults();
    }
  }

  private Rehearsal() {}

  static void startOnce(Scheduler scheduler) {
    if (STARTED.getAndSet(true)) {
      return;
    }
    Thread thread = Daemons.named("rehearsal").newThread(() -> rehearse(scheduler));
    scheduler.at(scheduler.nanos() + DELAY_NANOS, thread::start);
  }

  private static void rehearse(Scheduler scheduler) {
    try {
      LOG.debug("rehearsed the halt of {} goals", run(Interfaces.bundled(Distro.JAZZY), scheduler));
    } catch (RuntimeException e) {
      LOG.debug("the rehearsal failed, so the first halt will be slower", e);
    }
  }

  /** Returns how many goals it cancelled. */
  static int run(Interfaces interfaces, Scheduler scheduler) {
    RehearsalTransport transport = new RehearsalTransport();
    NodeSpec action = Trees.node(RosActionNode.type("Understudy", Understudy::new));
    NodeSpec guarded = Trees.reactiveSequence(Trees.scriptCondition("go"), action);
    NodeSpec root = Trees.parallel(Threshold.all(), Threshold.one(), guarded, action);
    int cancelled = 0;
    try (RosContext ros =
            RosContext.builder(transport, interfaces)
                .scheduler(scheduler)
                .goalIds(new SplittableRandom())
                .closeAtExit(false)
                .build();
        Tree tree = new TreeLoader(new NodeRegistry()).build(root, options(ros))) {
      ros.addGoalObserver((goal, event) -> {});
      for (int i = 0; i < HALTS; i++) {
        tree.blackboard().set("go", true);
        tree.tick();
        List<GoalHandle<?, ?>> goals = ros.liveGoals();
        if (i % PAUSE_EVERY == 0) {
          var unused = tree.pause();
          tree.tick();
          tree.resume();
        }
        tree.blackboard().set("go", false);
        tree.tick();
        transport.giveResults();
        for (GoalHandle<?, ?> goal : goals) {
          cancelled += goal.haltOutcome().equals(Optional.of(HaltOutcome.CANCELED)) ? 1 : 0;
        }
      }
    }
    return cancelled;
  }

  private static TreeOptions options(RosContext ros) {
    return TreeOptions.builder()
        .service(RosContext.class, ros)
        .set("go", true)
        .observer(new TreeObserver() {})
        .build();
  }
}
