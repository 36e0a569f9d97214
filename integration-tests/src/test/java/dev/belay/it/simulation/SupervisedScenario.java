package dev.belay.it.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.belay.core.NodeSpec;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeObserver;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.guardian.RobotGuard;
import dev.belay.ros2.halting.MemoryStore;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Remapping;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * One seed in which the mission's own process fails: it stops ticking, freezes, is cut off, or is
 * killed and starts again. On the robot, a guard may be watching, and may itself restart.
 */
final class SupervisedScenario {
  /** What a test can take away, to show that the rules notice. */
  enum Sabotage {
    NONE,
    NO_LEASE,
    NO_ACKNOWLEDGEMENT
  }

  enum Mishap {
    NO_TICKS,
    FREEZE,
    CUT,
    KILL
  }

  private static final Duration LEASE = RosContext.DEFAULT_LEASE;
  private static final Duration SLACK = ofMillis(500);
  private static final Duration TICK = ofMillis(50);

  private final SplittableRandom random;
  private final Sabotage sabotage;
  private final RosTestBench bench;
  private final ManualClock clock;
  private final Referee referee;
  private final Weather weather;
  private final MemoryStore leftovers;
  private final MemoryStore guardsGoals;
  private final boolean hasGuard;
  private final boolean requiresGuard;
  private final List<ScriptedServer<Goal, Feedback, Result>> servers = new ArrayList<>();
  private final Set<Peer> offTheRobot = new HashSet<>();

  private MissionProcess guard;
  private Duration guardStartedAt = Duration.ZERO;
  private MissionProcess process;
  private RosContext ros;
  private Tree tree;
  private Lapses lapses;
  private boolean mayHaveLapsed;

  /** Null between mishaps. One lasts longer than planned if a tick has cleanups to finish. */
  private Duration mishapBegan;

  SupervisedScenario(
      long seed, Interfaces interfaces, Map<Enum<?>, Long> tally, Sabotage sabotage) {
    this.sabotage = sabotage;
    random = new SplittableRandom(seed);
    bench = new RosTestBench(interfaces);
    clock = bench.clock();
    referee = new Referee(clock, tally);
    weather = new Weather(random.split(), clock, referee);
    leftovers = new MemoryStore(clock);
    guardsGoals = new MemoryStore(clock);
    hasGuard = random.nextInt(4) != 0;
    requiresGuard = random.nextInt(hasGuard ? 3 : 8) == 0;
  }

  /** Returns the rules that were broken. */
  List<String> play() {
    bench
        .network()
        .setLink(
            packet ->
                offTheRobot.contains(packet.from()) || offTheRobot.contains(packet.to())
                    ? weather.delay(packet)
                    : Weather.QUICK);
    referee.allowLateOutcomes();
    for (int i = random.nextInt(1, 3); i > 0; i--) {
      var server = bench.server(Fibonacci.TYPE, "action" + i);
      server.onGoal(referee::accepted);
      weather.planLongGoals(server);
      servers.add(server);
    }
    bench
        .ros()
        .actionClient(Fibonacci.TYPE, "action1")
        .asyncSendGoal(Goal.builder().order(Referee.FOREIGN_GOAL).build());
    List<GoalHandle<?, ?>> strangers = bench.ros().liveGoals();
    if (hasGuard) {
      startGuard();
    }
    start();
    for (int mishaps = random.nextInt(1, 3); mishaps > 0; mishaps--) {
      tickFor(ofMillis(random.nextInt(1, 700)));
      suffer(Mishap.values()[random.nextInt(Mishap.values().length)]);
    }
    tickFor(ofMillis(random.nextInt(1, 700)));
    heal();

    referee.checkNoGoalOutlivesItsNode(Set.of(), true);
    referee.checkHolds();
    referee.checkResumes();
    referee.cleanups().checkLapses(lapses);
    referee.cleanups().checkReports();
    referee.check(
        hasGuard
            || !requiresGuard
            || servers.stream()
                .flatMap(server -> server.goals().stream())
                .allMatch(goal -> goal.goal().order() < 0),
        "a goal left without the guard that it required");
    referee.checkServers(servers, strangers.get(0));
    referee.check(
        ros.liveGoals().stream().noneMatch(GoalHandle::isStopping),
        "a hold has not lifted: " + ros.liveGoals());
    return referee.faults();
  }

  private void startGuard() {
    guard = new MissionProcess(bench.network().join("belay_guard"), clock, false);
    guardStartedAt = clock.elapsed();
    RobotGuard.start(
        guard, bench.ros().interfaces(), guard.threads, Remapping.NONE, guardsGoals.nextRun());
  }

  private void restartGuard() {
    guardsGoals.kill();
    guard.link.kill();
    guard.threads.freeze();
    startGuard();
  }

  private void start() {
    process =
        new MissionProcess(
            bench.network().join("mission"), clock, sabotage == Sabotage.NO_ACKNOWLEDGEMENT);
    offTheRobot.add(process.link.peer());
    mayHaveLapsed = false;
    List<TreeObserver> rules = referee.newTree();
    lapses = new Lapses(referee);
    RosContext.Builder builder =
        RosContext.builder(process, bench.ros().interfaces())
            .scheduler(process.threads)
            .goalIds(random.split())
            .startupTimeout(Duration.ZERO)
            .lease(sabotage == Sabotage.NO_LEASE ? Duration.ofDays(365) : LEASE)
            .leftovers(leftovers.nextRun())
            .onUnfinished(referee.cleanups()::reported)
            .closeAtExit(false);
    ros = (requiresGuard ? builder.requireGuard() : builder).build();
    ros.addGoalObserver(referee);
    ros.addGoalObserver(lapses);
    ros.addGoalObserver(this::checkAlarm);
    List<String> actions = servers.stream().map(ScriptedServer::name).toList();
    var trees = new RandomTree(random.split(), referee, actions, referee.pauses().root);
    NodeSpec root = random.nextInt(8) == 0 ? trees.besideACleanup() : trees.make(random.nextInt(3));
    tree =
        new TreeLoader(bench.registry())
            .build(root, bench.options().service(RosContext.class, ros).tickPeriod(TICK).build());
    ros.closeAtShutdown(tree);
    rules.forEach(tree::addObserver);
    tree.addObserver(new Watchdog(tree, clock, referee));
    referee.pauses().plan(tree, clock, random, 3_000);
  }

  private void checkAlarm(GoalHandle<?, ?> goal, GoalEvent event) {
    if (event instanceof GoalEvent.Finished finished
        && finished.result() instanceof GoalResult.Failed<?> failed
        && failed.reason() == FailureReason.SUPERVISION_LOST) {
      noteLength();
      referee.check(
          mayHaveLapsed || !weather.isMild(), "a lease lapsed for no reason: " + failed.message());
    }
  }

  private void noteLength() {
    mayHaveLapsed |=
        mishapBegan != null && clock.elapsed().minus(mishapBegan).compareTo(LEASE.dividedBy(2)) > 0;
  }

  private void tick() {
    try {
      if (tree.tick() != Status.RUNNING) {
        referee.cleanups().checkNoneIsLeft("the last tick");
      }
    } catch (TickException e) {
      referee.check(e.getMessage().contains("thrown in"), "a tick failed: " + e.getMessage());
    }
  }

  /** Ends with a tick, so that a mishap can come just as a goal is sent. */
  private void tickFor(Duration time) {
    Duration end = clock.elapsed().plus(time);
    tick();
    while (clock.elapsed().compareTo(end) < 0) {
      clock.advance(TICK);
      tick();
    }
  }

  private void suffer(Mishap mishap) {
    referee.tally(mishap);
    Duration began = clock.elapsed();
    Duration length = ofMillis(random.nextInt(1, random.nextInt(20) == 0 ? 12_000 : 4_500));
    mishapBegan = began;
    if (hasGuard && random.nextInt(4) == 0) {
      clock.after(Duration.ofNanos(random.nextLong(length.toNanos())), this::restartGuard);
    }
    if (mishap == Mishap.CUT) {
      referee.mayTake(InMemoryNetwork.LEASE);
      process.link.disconnect();
      tickFor(length);
    } else {
      if (mishap != Mishap.NO_TICKS) {
        referee.mayTake(length.plus(SLACK));
        process.threads.freeze();
      }
      if (mishap == Mishap.KILL) {
        kill();
      }
      clock.advance(length);
    }
    checkLapse(mishap, began);
    noteLength();
    switch (mishap) {
      case CUT -> process.link.reconnect();
      case FREEZE -> process.threads.thaw(random.nextBoolean() ? this::tick : () -> {});
      case KILL -> start();
      case NO_TICKS -> {}
    }
    if (mishap == Mishap.FREEZE) {
      noteLength();
    }
    mishapBegan = null;
  }

  private void kill() {
    leftovers.kill();
    process.link.kill();
    referee.processKilled();
  }

  /** The table of supervision: whoever is there to notice has cancelled each goal after a lease. */
  private void checkLapse(Mishap mishap, Duration began) {
    // The context's own cancels cross the link, and may be lost there.
    if (mishap == Mishap.NO_TICKS ? !weather.isCalm() : !hasGuard) {
      return;
    }
    Duration due =
        Collections.max(List.of(began, guardStartedAt))
            .plus(LEASE)
            .plus(SLACK)
            .plus(weather.longestDelay());
    for (var server : servers) {
      for (var goal : server.goals()) {
        boolean isDue =
            Collections.max(List.of(due, goal.startedAt().plus(SLACK))).compareTo(clock.elapsed())
                < 0;
        if (goal.goal().order() >= 0
            && isDue
            && goal.isRunning()
            && !referee.wasWrittenOff(goal.id())) {
          referee.check(
              server.requests(Service.CANCEL_GOAL).stream()
                  .anyMatch(
                      cancel ->
                          cancel.goal().equals(Optional.of(goal.id()))
                              && cancel
                                      .at()
                                      .compareTo(
                                          Collections.max(
                                              List.of(due, goal.startedAt().plus(SLACK))))
                                  <= 0),
              "a goal ran on for more than a lease after " + mishap);
        }
      }
    }
  }

  private void heal() {
    weather.clearUp();
    tree.close();
    referee.cleanups().checkNoneIsLeft("close()");
    for (var server : servers) {
      server.script().onCancel(OnCancel.STOP).acceptAfter(Duration.ZERO);
    }
    for (int round = 0; round < 4; round++) {
      clock.advance(ofSeconds(round < 2 ? 2 : 5));
      for (var server : servers) {
        server.goals().stream()
            .filter(goal -> goal.state() == GoalState.CANCELING || goal.goal().order() < 0)
            .forEach(goal -> goal.abort(Result.builder().build()));
      }
    }
  }
}
