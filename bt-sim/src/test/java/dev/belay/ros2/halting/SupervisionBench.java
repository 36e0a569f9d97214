package dev.belay.ros2.halting;

import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.guardian.RobotGuard;
import dev.belay.ros2.transport.Remapping;
import dev.belay.sim.kit.InMemoryTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Belays and guards that can be frozen, cut off, killed and started again. */
abstract class SupervisionBench extends HaltingBench {
  static final String NAV = "<Nav error='{why}' error_msg='{words}'/>";

  /** One run of a Belay. */
  record Run(InMemoryTransport link, PausableScheduler threads, RosContext ros) {}

  final MemoryStore leftovers = new MemoryStore(clock);
  final MemoryStore guardsGoals = new MemoryStore(clock);
  final List<HaltOutcome> escalated = new ArrayList<>();

  private InMemoryTransport guardsLink;
  private PausableScheduler guardsThreads;

  Run start() {
    return start(UnaryOperator.identity());
  }

  Run start(UnaryOperator<RosContext.Builder> settings) {
    InMemoryTransport link = bench.network().join("mission");
    var threads = new PausableScheduler(clock);
    RosContext.Builder builder =
        RosContext.builder(link, bench.ros().interfaces())
            .scheduler(threads)
            .startupTimeout(Duration.ZERO)
            .leftovers(leftovers.nextRun())
            .onEscalation((goal, outcome) -> escalated.add(outcome))
            .closeAtExit(false);
    return new Run(link, threads, settings.apply(builder).build());
  }

  void kill(Run run) {
    leftovers.kill();
    run.link().kill();
    run.threads().freeze();
  }

  Tree tree(Run run, String xml) {
    return bench.tree(xml, bench.options().service(RosContext.class, run.ros()));
  }

  RobotGuard startGuard() {
    guardsLink = bench.network().join("belay_guard");
    guardsThreads = new PausableScheduler(clock);
    return RobotGuard.start(
        guardsLink, bench.ros().interfaces(), guardsThreads, Remapping.NONE, guardsGoals.nextRun());
  }

  void killGuard() {
    guardsGoals.kill();
    guardsLink.kill();
    guardsThreads.freeze();
  }
}
