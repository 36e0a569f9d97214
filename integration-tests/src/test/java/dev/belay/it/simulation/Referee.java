package dev.belay.it.simulation;

import static java.time.Duration.ofMillis;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.Link;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedGoal;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds the rules of halting against what the tree did and what the servers saw. It believes the
 * client in nothing: the client's reports are among the things that it checks.
 */
final class Referee implements TreeObserver, GoalObserver {
  static final int STOP_GOAL = -1;
  static final int FOREIGN_GOAL = -2;

  /** On a calm network a cancel is due within a few trips, and a retry takes far longer. */
  private static final Duration PROMPT = ofMillis(8);

  private final ManualClock clock;
  private final Map<Enum<?>, Long> tally;
  private final List<String> faults = new ArrayList<>();
  private final List<NodeRun> numbered = new ArrayList<>();
  private final List<ErraticAction> inFirstTick = new ArrayList<>();
  private final List<NodeRun> running = new ArrayList<>();
  private final List<NodeRun> justPaused = new ArrayList<>();
  private final Map<GoalId, GoalHandle<?, ?>> handles = new HashMap<>();
  private final List<NodeRun> ended = new ArrayList<>();
  private final Map<GoalId, ScriptedGoal<?, ?, ?>> onServers = new HashMap<>();
  private final Map<GoalId, Long> outcomeDue = new HashMap<>();
  private final Map<GoalId, Long> acceptedAt = new HashMap<>();
  private final Set<GoalId> doubted = new HashSet<>();

  /** Goals that a server had denied for stop_timeout, which rule 6 counts as ended. */
  private final Map<GoalId, Duration> writtenOff = new HashMap<>();

  /** Until when each goal's request may be unanswered. */
  private final Map<GoalId, Long> acceptBy = new HashMap<>();

  private Duration longestTrip = Duration.ZERO;
  private boolean outcomesMayBeLate;
  private CleanupRules cleanups;
  private PauseRules pauses;

  Referee(ManualClock clock, Map<Enum<?>, Long> tally) {
    this.clock = clock;
    this.tally = tally;
  }

  /** Starts to judge a new tree, which must have these observers. */
  List<TreeObserver> newTree() {
    cleanups = new CleanupRules(clock, this);
    pauses = new PauseRules(this);
    return List.of(cleanups, pauses, this);
  }

  CleanupRules cleanups() {
    return cleanups;
  }

  PauseRules pauses() {
    return pauses;
  }

  /** Notes a fault without throwing, since the engine catches what hooks and observers throw. */
  void check(boolean holds, String fault) {
    if (!holds) {
      faults.add(clock.elapsed().toMillis() + " ms: " + fault);
    }
  }

  List<String> faults() {
    return faults;
  }

  void tally(Enum<?> what) {
    tally.merge(what, 1L, Long::sum);
  }

  /** A goal's number, which tells its run on the wire. */
  int number(NodeRun run) {
    numbered.add(run);
    return numbered.size() - 1;
  }

  /** Empty for a goal that is no node's own. */
  Optional<NodeRun> runOf(GoalHandle<?, ?> goal) {
    return goal.options().sender() instanceof NodeSender && !goal.options().stopGoal()
        ? Optional.of(numbered.get(goal.goal().getInt("order")))
        : Optional.empty();
  }

  void started(ErraticAction action) {
    inFirstTick.add(action);
    running.add(action.run());
  }

  void accepted(ScriptedGoal<?, ?, ?> goal) {
    onServers.put(goal.id(), goal);
    check(
        !writtenOff.containsKey(goal.id()) || clock.nanos() >= acceptBy.getOrDefault(goal.id(), 0L),
        "NEVER_STARTED, but the goal was accepted within its server_timeout");
  }

  /** A process that may be frozen keeps no time. */
  void allowLateOutcomes() {
    outcomesMayBeLate = true;
  }

  /** Its nodes end with it, and its stops get no outcome. */
  void processKilled() {
    List.copyOf(running).forEach(this::end);
    outcomeDue.clear();
  }

  boolean wasWrittenOff(GoalId goal) {
    return writtenOff.containsKey(goal);
  }

  void mayTake(Duration trip) {
    longestTrip = trip.compareTo(longestTrip) > 0 ? trip : longestTrip;
  }

  void sent(Link.Packet packet) {
    if (packet.kind() != Link.Kind.REQUEST || !Service.SEND_GOAL.matches(packet.name())) {
      return;
    }
    int number = packet.message().getInt("goal.order");
    if (number < 0) {
      return;
    }
    NodeRun run = numbered.get(number);
    check(run.endedAt == null, "a goal left after its node had ended");
    check(!run.branch.isPaused(), "a goal left while its branch was paused");
    run.goals.add(GoalId.fromBytes(packet.message().getBytes("goal_id.uuid")).orElseThrow());
    if (run.firstSentAt == null) {
      check(
          running.stream().noneMatch(other -> other.firstSentAt != null && run.competesWith(other)),
          "a goal left for a resource that a running node holds");
      run.firstSentAt = clock.elapsed();
      endFirstTick(run);
      run.awaited.removeIf(CleanupRun::isPaused);
      for (CleanupRun cleanup : run.awaited) {
        check(cleanup.endedAt != null, "a goal left before a cleanup was over");
        check(cleanup.finished, "a goal left after a cleanup that did not finish");
      }
    }
  }

  private void endFirstTick(NodeRun run) {
    if (run.predecessors == null) {
      run.predecessors = List.copyOf(ended);
      if (run.waitsForStop) {
        run.awaited.addAll(cleanups.holding(run.branch));
      }
    }
  }

  void succeeded(GoalId id) {
    check(stateOf(id) == GoalState.SUCCEEDED, "a node succeeded with a goal that did not");
  }

  private GoalState stateOf(GoalId id) {
    return onServers.containsKey(id) ? onServers.get(id).state() : GoalState.UNKNOWN;
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    if (from == Status.RUNNING && node instanceof ErraticAction action) {
      action.ended();
      end(action.run());
    }
  }

  @Override
  public void onPause(Node node, HaltCause cause) {
    if (node instanceof ErraticAction action) {
      end(action.run());
      justPaused.add(action.run());
    }
  }

  private void end(NodeRun run) {
    if (running.remove(run)) {
      run.endedAt = clock.elapsed();
      ended.add(run);
    }
  }

  @Override
  public void onTickEnd(Status status) {
    for (ErraticAction action : inFirstTick) {
      NodeRun run = action.run();
      endFirstTick(run);
      if (running.contains(run) && run.firstSentAt == null && run.awaited.isEmpty()) {
        check(
            !action.isHeldWithNothingStopping() || running.stream().anyMatch(run::competesWith),
            "a goal was held back for no reason");
      }
    }
    inFirstTick.clear();
    for (NodeRun run : running) {
      run.awaited.removeIf(CleanupRun::isPaused);
    }
    checkPausedGoals();
  }

  /** No node of a paused branch runs, and whatever its servers still run is being stopped. */
  void checkPausedGoals() {
    running.forEach(run -> check(!run.branch.isPaused(), "a node of a paused branch runs on"));
    for (NodeRun run : justPaused) {
      for (GoalId id : run.goals) {
        check(
            !isRunning(id)
                || !handles.containsKey(id)
                || handles.get(id).stopProgress().isPresent(),
            "a goal of a paused branch was left running");
      }
    }
    justPaused.clear();
  }

  private boolean isRunning(GoalId id) {
    return onServers.containsKey(id) && onServers.get(id).isRunning();
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    long stopTimeout = goal.options().stopTimeout().toNanos();
    if (event instanceof GoalEvent.Sent) {
      handles.put(goal.id(), goal);
      acceptBy.put(goal.id(), event.nanos() + goal.options().serverTimeout().toNanos());
    } else if (event instanceof GoalEvent.Accepted) {
      acceptedAt.put(goal.id(), event.nanos());
    } else if (event instanceof GoalEvent.Stopping) {
      outcomeDue.put(goal.id(), event.nanos() + stopTimeout);
    } else if (event instanceof GoalEvent.Outcome outcome) {
      Long due = outcomeDue.remove(goal.id());
      if (due != null && acceptedAt.getOrDefault(goal.id(), Long.MAX_VALUE) >= due) {
        // A request that its server has not answered yet is waited for.
        long answerDue = acceptBy.getOrDefault(goal.id(), 0L);
        due =
            Math.max(
                due,
                acceptedAt.containsKey(goal.id())
                    ? Math.min(answerDue, acceptedAt.get(goal.id())) + stopTimeout
                    : answerDue);
      }
      check(
          due == null || outcomesMayBeLate || event.nanos() <= due,
          "an outcome came after stop_timeout");
      tally(outcome.outcome());
      checkOutcome(goal, outcome.outcome());
    }
  }

  private void checkOutcome(GoalHandle<?, ?> goal, HaltOutcome outcome) {
    ScriptedGoal<?, ?, ?> real = onServers.get(goal.id());
    boolean runs = isRunning(goal.id());
    if (outcome.isInDoubt()) {
      if (goal.options().movesRobot()) {
        doubted.add(goal.id());
      }
    } else if (outcome == HaltOutcome.NEVER_STARTED) {
      writtenOff.putIfAbsent(goal.id(), clock.elapsed());
      Duration unknowable = longestTrip.plus(goal.options().stopTimeout().dividedBy(4));
      check(
          !runs || real.startedAt().plus(unknowable).compareTo(clock.elapsed()) >= 0,
          "NEVER_STARTED, but the goal has long been running");
    } else {
      check(!runs, outcome + ", but the goal is running");
      check(
          outcome != HaltOutcome.CANCELED || stateOf(goal.id()) == GoalState.CANCELED,
          "CANCELED, but the goal ended otherwise");
    }
  }

  /**
   * Rule 7: no goal was sent while one that was stopping in its first tick could still move the
   * robot.
   */
  void checkHolds() {
    for (NodeRun run : new LinkedHashSet<>(numbered)) {
      if (run.waitsForStop && run.firstSentAt != null) {
        run.predecessors.stream()
            .filter(earlier -> earlier.movesRobot)
            .flatMap(earlier -> earlier.goals.stream())
            .forEach(
                old ->
                    check(
                        wasOverBy(old, run.firstSentAt),
                        "a goal left before the last had stopped"));
      }
    }
  }

  /** A resume repeats no goal that a server has had, unless its node allows that. */
  void checkResumes() {
    for (NodeRun run : numbered) {
      if (!run.resumable && run.firstSentAt != null) {
        for (NodeRun cut = run.resumes; cut != null; cut = cut.resumes) {
          check(
              cut.goals.stream().allMatch(id -> !onServers.containsKey(id) || wasWrittenOff(id)),
              "a resume sent a goal again that is not resumable");
        }
      }
    }
  }

  private boolean wasOverBy(GoalId id, Duration time) {
    ScriptedGoal<?, ?, ?> real = onServers.get(id);
    return real == null
        || Stream.concat(real.endedAt().stream(), Stream.ofNullable(writtenOff.get(id)))
            .anyMatch(end -> end.compareTo(time) <= 0);
  }

  /** Rules 3 and 4: a cancel follows the node's end, or a later acceptance, at once. */
  void checkCancelsWerePrompt() {
    for (NodeRun run : ended) {
      for (GoalId id : run.goals) {
        ScriptedGoal<?, ?, ?> real = onServers.get(id);
        if (real != null) {
          Duration due = Collections.max(List.of(run.endedAt, real.startedAt())).plus(PROMPT);
          Duration reached = real.cancelledAt().or(real::endedAt).orElse(clock.elapsed());
          check(reached.compareTo(due) <= 0, "a cancel came late");
        }
      }
    }
  }

  /** The promise. A goal that runs on must be among those reported, or have been written off. */
  void checkNoGoalOutlivesItsNode(Set<GoalId> reported, boolean stillFollowing) {
    for (NodeRun run : ended) {
      for (GoalId id : run.goals) {
        boolean excused = reported.contains(id) || (!stillFollowing && writtenOff.containsKey(id));
        check(!isRunning(id) || excused, "a goal outlived its node");
      }
    }
    check(outcomeDue.isEmpty(), "a stop has no outcome");
  }

  void checkEscalations(List<RosTestBench.Escalation> escalations) {
    Set<GoalId> escalated = new HashSet<>();
    escalations.forEach(call -> check(escalated.add(call.goal().id()), "a goal escalated twice"));
    check(escalated.equals(doubted), "the escalations are not the goals that were in doubt");
  }

  void checkServers(
      List<? extends ScriptedServer<?, ?, ?>> servers, GoalHandle<?, ?> strangersGoal) {
    for (var server : servers) {
      server.violations().forEach(violation -> check(false, violation));
      boolean cancelled =
          server.requests(Service.CANCEL_GOAL).stream()
              .anyMatch(request -> request.goal().equals(Optional.of(strangersGoal.id())));
      check(
          !cancelled || strangersGoal.stopProgress().isPresent(),
          "another client's goal was cancelled");
    }
  }
}
