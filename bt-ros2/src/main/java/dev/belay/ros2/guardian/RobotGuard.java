package dev.belay.ros2.guardian;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import com.google.gson.JsonObject;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.supervision.Custody;
import dev.belay.ros2.supervision.GuardProtocol;
import dev.belay.ros2.supervision.Json;
import dev.belay.ros2.supervision.LeftoverFile;
import dev.belay.ros2.supervision.OrphanJson;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The guardian as a ROS node of its own, which {@code belay guard} runs on the robot. Each Belay in
 * its namespace gives its goals to the guard, which cancels those whose lease is not renewed.
 * Thread-safe.
 */
public final class RobotGuard implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RobotGuard.class);
  private static final int MOST_GOALS = 1_024;
  private static final int MOST_BYTES_HELD = 2 << 20;

  /** The limit on actions and topics. Each has endpoints, which stay open for the next goal. */
  private static final int MOST_NAMES = 256;

  private static final int MOST_IDS_IN_A_REQUEST = 256;
  private static final int LONGEST_COMPLAINT = 300;
  private static final long COMPLAINT_INTERVAL = SECOND;

  private final Transport transport;
  private final Interfaces interfaces;
  private final Scheduler scheduler;
  private final LeftoverStore store;
  private final MessageLayout layout;
  private final Publisher answers;
  private final Endpoint requests;

  // Guarded by this.
  private final Map<GoalId, Integer> sizes = new HashMap<>();
  private final Set<Object> names = new HashSet<>();
  private Custody custody;
  private long complainAt = LONG_AGO;

  private RobotGuard(
      Transport transport,
      Interfaces interfaces,
      Scheduler scheduler,
      Remapping remapping,
      LeftoverStore store) {
    this.transport = transport;
    this.interfaces = interfaces;
    this.scheduler = scheduler;
    this.store = store;
    this.layout = interfaces.message(GuardProtocol.TYPE);
    UnaryOperator<String> topics =
        name -> remapping.apply(Remapping.Kind.TOPIC, transport.node().qualify(name));
    synchronized (this) {
      custody = newCustody();
      store.takeOver().forEach(this::resume);
      requests =
          transport.subscribeEncoded(
              topics.apply(GuardProtocol.REQUESTS),
              layout,
              GuardProtocol.QOS,
              GuardProtocol.MOST_BYTES,
              (peer, cdr) -> hear(cdr));
      answers = transport.publisher(topics.apply(GuardProtocol.ANSWERS), layout, GuardProtocol.QOS);
    }
  }

  /**
   * Starts guarding the transport's namespace. Closing the guard leaves the transport open.
   *
   * @param store keeps the goals across a restart of the guard; usually {@link #fileOf}
   */
  public static RobotGuard start(
      Transport transport,
      Interfaces interfaces,
      Scheduler scheduler,
      Remapping remapping,
      LeftoverStore store) {
    return new RobotGuard(transport, interfaces, scheduler, remapping, store);
  }

  /** The file under {@code ROS_HOME} of a transport's node; nothing for a transport in memory. */
  public static LeftoverStore fileOf(Transport transport) {
    return transport
        .origin()
        .<LeftoverStore>map(
            origin -> new LeftoverFile(origin, transport.node(), InstantSource.system()))
        .orElse(LeftoverStore.NONE);
  }

  private Custody newCustody() {
    return new Custody(transport, interfaces, scheduler, store, line -> Alarms.raise(LOG, line));
  }

  private void resume(LeftoverStore.Leftover leftover) {
    try {
      if (leftover.dormant()) {
        custody.orphans().watchFor(leftover.goal());
      } else {
        admit(leftover.goal(), Custody::resume);
      }
    } catch (IllegalArgumentException | TransportException e) {
      Alarms.raise(
          LOG, "goal " + leftover.goal().id() + " is no longer guarded: " + e.getMessage());
    }
  }

  private synchronized void hear(byte[] cdr) {
    JsonObject answer = GuardProtocol.message();
    try {
      answer(GuardProtocol.read(layout, cdr), answer);
    } catch (IllegalArgumentException e) {
      answer.addProperty("error", complain("a request", e));
    }
    try {
      answers.publish(layout.defaults().with("data", answer.toString()));
    } catch (TransportException e) {
      complain("to answer", e);
    }
  }

  private void answer(Json request, JsonObject answer) {
    List<GoalId> renewed = idsIn(request, "renew");
    List<GoalId> ended = idsIn(request, "ended");

    Map<GoalId, String> states = new LinkedHashMap<>();
    if (request.has("entrust")) {
      GoalId id = GoalId.parse(request.member("entrust").text("id"));
      try {
        admit(OrphanJson.read(request.member("entrust")), Custody::hold);
        states.put(id, GuardProtocol.wordOf(custody.stateOf(id)));
      } catch (IllegalArgumentException | TransportException e) {
        answer.add("refused", Json.objectOf(Map.of(id, complain("goal " + id, e))));
      }
    }
    for (GoalId id : renewed) {
      custody.renew(id);
      states.put(id, GuardProtocol.wordOf(custody.stateOf(id)));
    }
    for (GoalId id : ended) {
      release(id);
      states.put(id, GuardProtocol.RELEASED);
    }
    answer.add("goals", Json.objectOf(states));
  }

  private static List<GoalId> idsIn(Json request, String member) {
    List<String> ids = request.texts(member);
    if (ids.size() > MOST_IDS_IN_A_REQUEST) {
      throw new IllegalArgumentException(
          member + " has more than " + MOST_IDS_IN_A_REQUEST + " ids");
    }
    return ids.stream().map(GoalId::parse).toList();
  }

  private void admit(Orphan goal, BiConsumer<Custody, Orphan> take) {
    if (!sizes.containsKey(goal.id())) {
      int size = OrphanJson.write(goal).toString().length();
      makeRoom(size);
      reserve(namesOf(goal));
      take.accept(custody, goal);
      sizes.put(goal.id(), size);
    } else {
      custody.renew(goal.id());
    }
  }

  private void makeRoom(int size) {
    while (sizes.size() >= MOST_GOALS
        || size + sizes.values().stream().mapToInt(Integer::intValue).sum() > MOST_BYTES_HELD) {
      release(
          custody.settled().stream()
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "it holds " + sizes.size() + " goals, and has room for no more")));
    }
  }

  private static Set<Object> namesOf(Orphan goal) {
    Set<Object> used = new HashSet<>(goal.options().innerActions().all());
    used.add(goal.action());
    goal.options()
        .stopMessages()
        .forEach(message -> used.add(List.of(message.topic(), message.schema())));
    return used;
  }

  private void reserve(Set<Object> wanted) {
    if (!fits(wanted) && wanted.size() <= MOST_NAMES && custody.settled().size() == sizes.size()) {
      // No goal needs the old endpoints.
      custody.settled().forEach(this::release);
      custody.close();
      custody = newCustody();
      names.clear();
    }
    if (!fits(wanted)) {
      throw new IllegalArgumentException(
          "it can use at most " + MOST_NAMES + " actions and topics");
    }
    names.addAll(wanted);
  }

  private boolean fits(Set<Object> wanted) {
    return names.size() + wanted.stream().filter(name -> !names.contains(name)).count()
        <= MOST_NAMES;
  }

  private void release(GoalId id) {
    custody.release(id);
    sizes.remove(id);
  }

  /** Returns the cause, cut short, since it may quote the request. */
  private String complain(String what, RuntimeException cause) {
    String whole = String.valueOf(cause.getMessage());
    String why =
        whole.substring(0, Math.min(whole.length(), LONGEST_COMPLAINT)).replaceAll("\\p{Cc}", "?");
    if (scheduler.nanos() >= complainAt) {
      complainAt = scheduler.nanos() + COMPLAINT_INTERVAL;
      scheduler.dispatch(() -> LOG.warn("the guard refuses {}: {}", what, why));
    }
    return why;
  }

  /**
   * Waits for the goals that it is cancelling. The others run on, and stay in the store for its
   * next start.
   */
  @Override
  public void close() {
    requests.close();
    answers.close();
    Custody last;
    synchronized (this) {
      last = custody;
    }
    last.shutDown();
    store.close();
  }
}
