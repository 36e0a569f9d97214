package dev.belay.ros2.supervision;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.Guard.Standing;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A context's end of the guard's protocol. While no guard is on the graph, it sends nothing. */
public final class GuardLink implements Guard {
  private static final Logger LOG = LoggerFactory.getLogger(GuardLink.class);
  private static final long RETRY = 50 * MILLI;
  private static final long FAREWELL = SECOND;

  /** A message with more ids would not fit one packet, and would be lost more often. */
  private static final int IDS_IN_A_MESSAGE = 32;

  /** On a bad link, a guard that has been seen may need this long to finish discovery. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final long SEARCH = Survey.ANNOUNCEMENT_PERIOD.toNanos() + 200 * MILLI;

  /** The time to match the endpoints of a process that is known already. */
  private static final long MATCHING = 500 * MILLI;

  private static final class Entry {
    final Orphan goal;
    final Set<Peer> holders = new HashSet<>();
    boolean offered;

    /** When a guard last said that it holds the goal. */
    long heldAt = LONG_AGO;

    /** What a guard last said instead. */
    @Nullable Standing objection;

    Entry(Orphan goal) {
      this.goal = goal;
    }
  }

  /**
   * A goal whose end a guard has not acknowledged. The guard might think that its lease has
   * expired.
   */
  private record Ended(Set<Peer> holders, long givenUpAt) {}

  private final Transport transport;
  private final Interfaces interfaces;
  private final Scheduler scheduler;
  private final UnaryOperator<String> topics;
  private final boolean required;
  private volatile Runnable changed = () -> {};

  // Guarded by this.
  private final Map<GoalId, Entry> goals = new LinkedHashMap<>();
  private final Map<GoalId, Ended> ended = new LinkedHashMap<>();
  private final CompletableFuture<Boolean> allEnded = new CompletableFuture<>();
  private @Nullable Endpoint answers;
  private @Nullable Publisher requests;
  private String trouble = "";

  private long searchEndsAt;
  private boolean searchEndIsDue;
  private boolean announced;
  private boolean retryDue;
  private boolean closing;

  /**
   * Opens nothing until the first action is used.
   *
   * @param topics qualifies and remaps a topic's name
   * @param required whether a goal needs a guard
   */
  public GuardLink(
      Transport transport,
      Interfaces interfaces,
      Scheduler scheduler,
      UnaryOperator<String> topics,
      boolean required) {
    this.transport = transport;
    this.interfaces = interfaces;
    this.scheduler = scheduler;
    this.topics = topics;
    this.required = required;
    this.searchEndsAt = scheduler.nanos() + SEARCH;
  }

  private MessageLayout layout() {
    return interfaces.message(GuardProtocol.TYPE);
  }

  @Override
  public synchronized void prepare(String action) {
    if (answers != null || !trouble.isEmpty()) {
      return;
    }
    searchEndsAt = Math.max(searchEndsAt, scheduler.nanos() + MATCHING);
    try {
      requests =
          transport.publisher(topics.apply(GuardProtocol.REQUESTS), layout(), GuardProtocol.QOS);
      answers =
          transport.subscribeEncoded(
              topics.apply(GuardProtocol.ANSWERS),
              layout(),
              GuardProtocol.QOS,
              GuardProtocol.MOST_BYTES,
              this::hear);
      Runnable look = () -> scheduler.at(scheduler.nanos(), this::guardsChanged);
      answers.onPeersChanged(look);
      look.run();
    } catch (TransportException | InterfaceException e) {
      trouble = ": " + e.getMessage();
      LOG.debug("no guard can be used{}", trouble);
    }
  }

  /** Only a guard publishes answers, whereas a recorder too may read the requests. */
  private boolean hasGuard() {
    return answers != null && !answers.peers().isEmpty();
  }

  private synchronized void guardsChanged() {
    if (announced != hasGuard() && !closing) {
      announced = !announced;
      String namespace = transport.node().namespace();
      scheduler.dispatch(
          announced
              ? () -> LOG.info("the robot guard in {} now watches the goals", namespace)
              : () -> LOG.warn("the guard in {} is gone, or out of reach", namespace));
    }
    retry();
    changed.run();
  }

  @Override
  public void onChange(Runnable listener) {
    changed = listener;
  }

  @Override
  public synchronized void watch(Orphan goal) {
    Entry entry = new Entry(goal);
    ended.remove(goal.id());
    goals.put(goal.id(), entry);
    offer(entry);
  }

  private void offer(Entry entry) {
    if (!hasGuard()) {
      return;
    }
    JsonObject request = GuardProtocol.message();
    request.add("entrust", OrphanJson.write(entry.goal));
    if (request.toString().length() > GuardProtocol.MOST_BYTES / 2) {
      entry.objection =
          new Standing.Refused("its stop messages and inner actions are too long for the guard");
      return;
    }
    entry.offered = true;
    retrySoon();
    send(request);
  }

  @Override
  public synchronized Standing standing(Orphan goal) {
    Entry entry = Objects.requireNonNullElse(goals.get(goal.id()), new Entry(goal));
    if (entry.objection instanceof Standing.Lapsed lapsed) {
      return lapsed;
    }
    if (entry.heldAt == LONG_AGO) {
      if (hasGuard()) {
        return Objects.requireNonNullElse(
            entry.objection,
            new Standing.Pending("the guard has not acknowledged the goal" + trouble, PATIENCE));
      }
      if (!required && mayYetFindGuard(goal)) {
        return new Standing.Pending(
            "a robot guard on its computer may not have been found yet", PATIENCE);
      }
      return required
          ? new Standing.Pending(
              "a guard is required, and there is none in the namespace "
                  + transport.node().namespace()
                  + trouble,
              Duration.ZERO)
          : new Standing.Covered();
    }

    if (scheduler.nanos() - entry.heldAt < goal.lease().toNanos()) {
      return new Standing.Covered();
    }
    String why = "the guard did not answer for " + goal.lease().toMillis() + " ms";
    return required
        ? new Standing.Lapsed(why)
        : hasGuard() ? new Standing.Silent(why) : new Standing.Covered();
  }

  /** A goal that is sent before its guard is found would drive on if the link broke just then. */
  private boolean mayYetFindGuard(Orphan goal) {
    boolean searches =
        scheduler.nanos() < searchEndsAt
            && goal.options().movesRobot()
            && transport.graph().mayBeOnAnotherHost(goal.action() + ActionProtocol.SEND_GOAL)
            && transport.origin().map(origin -> origin.reach() instanceof Reach.Graph).orElse(true);
    if (searches && !searchEndIsDue) {
      searchEndIsDue = true;
      scheduler.at(searchEndsAt, this::guardsChanged);
    }
    return searches;
  }

  @Override
  public synchronized void renew() {
    if (hasGuard()) {
      sendIds("renew", goals.keySet());
    }
  }

  @Override
  public synchronized void unwatch(GoalId goal) {
    Entry entry = goals.remove(goal);
    if (entry != null && entry.offered) {
      ended.put(goal, new Ended(entry.holders, scheduler.nanos() + PATIENCE.toNanos()));
      retrySoon();
      sendIds("ended", List.of(goal));
    }
  }

  private void sendIds(String member, Collection<GoalId> ids) {
    List<GoalId> all = List.copyOf(ids);
    for (int from = 0; from < all.size(); from += IDS_IN_A_MESSAGE) {
      JsonObject request = GuardProtocol.message();

      request.add(
          member, Json.array(all.subList(from, Math.min(all.size(), from + IDS_IN_A_MESSAGE))));
      send(request);
    }
  }

  private void send(JsonObject request) {
    try {
      requireNonNull(requests).publish(layout().defaults().with("data", request.toString()));
    } catch (TransportException e) {
      trouble = ": " + e.getMessage();
    }
  }

  private void retrySoon() {
    if (!retryDue) {
      scheduler.at(scheduler.nanos() + RETRY, this::retryOnTimer);
      retryDue = true;
    }
  }

  private synchronized void retryOnTimer() {
    retryDue = false;
    retry();
  }

  private void retry() {
    for (Entry entry : List.copyOf(goals.values())) {
      if (entry.heldAt == LONG_AGO
          && (entry.objection == null || entry.objection instanceof Standing.Pending)) {
        offer(entry);
      }
    }
    ended.values().removeIf(goal -> scheduler.nanos() >= goal.givenUpAt());
    if (!ended.isEmpty()) {
      retrySoon();
      sendIds("ended", ended.keySet());
    }
  }

  /** Every Belay of the namespace receives every answer, and takes what concerns its own goals. */
  private synchronized void hear(Peer guard, byte[] cdr) {
    try {
      Json answer = GuardProtocol.read(layout(), cdr);
      answer.textsByName("goals").forEach((id, state) -> hear(guard, GoalId.parse(id), state));
      answer
          .textsByName("refused")
          .forEach(
              (id, why) ->
                  object(
                      goals.get(GoalId.parse(id)),
                      new Standing.Refused("the guard refuses the goal: " + why)));
    } catch (IllegalArgumentException e) {
      trouble = ", and its answer cannot be read: " + e.getMessage();
    }
  }

  private void hear(Peer guard, GoalId id, String state) {
    Entry entry = goals.get(id);
    if (entry == null) {
      Ended goal = ended.get(id);
      if (goal != null && state.equals(GuardProtocol.RELEASED)) {
        goal.holders().remove(guard);
        if (goal.holders().isEmpty()) {
          ended.remove(id);
        }
        if (closing && ended.isEmpty()) {
          allEnded.complete(true);
        }
      }
      return;
    }
    switch (state) {
      case "held" -> {
        if (entry.heldAt == LONG_AGO) {
          changed.run();
        }
        entry.holders.add(guard);
        entry.heldAt = scheduler.nanos();
      }
      case "searching" ->
          object(
              entry, new Standing.Pending("the guard has not found the action's server", PATIENCE));
      case "lapsed" ->
          object(
              entry,
              new Standing.Lapsed("the guard heard nothing from this process for a whole lease"));
      // A guard that has started since, or that missed the goal.
      case "unknown" -> offer(entry);
      default -> LOG.debug("the guard says that {} is {}", id, state);
    }
  }

  private void object(@Nullable Entry entry, Standing objection) {
    if (entry != null
        && !objection.equals(entry.objection)
        && !(entry.objection instanceof Standing.Lapsed)) {
      entry.objection = objection;
      changed.run();
    }
  }

  /** The leases of goals that are still watched expire, and the guard tries to stop them. */
  @Override
  public void close() {
    boolean waits;
    synchronized (this) {
      closing = true;
      goals.clear();
      waits = !ended.isEmpty() && hasGuard();
    }
    if (waits) {
      scheduler.await(allEnded, scheduler.nanos() + FAREWELL);
    }
    synchronized (this) {
      ended.clear();
    }
  }
}
