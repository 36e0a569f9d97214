package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.Peer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What the last status of each server of an action says, of every client's goals. */
public final class StatusBoard {
  /**
   * A goal that has not ended.
   *
   * @param since when it was first listed
   */
  public record Listed(GoalId id, Peer server, GoalState state, long since) {}

  private final Map<Peer, Map<GoalId, GoalState>> statuses = new HashMap<>();
  private volatile List<Listed> live = List.of();
  private long lastEndAt = LONG_AGO;

  void update(Peer server, Map<GoalId, GoalState> states, long now) {
    Map<GoalId, GoalState> before = statuses.put(server, states);
    Map<GoalId, Long> since = new HashMap<>();
    List<Listed> next = new ArrayList<>();
    for (Listed goal : live) {
      if (goal.server().equals(server)) {
        since.put(goal.id(), goal.since());
      } else {
        next.add(goal);
      }
    }
    states.forEach(
        (id, state) -> {
          if (!state.isTerminal()) {
            next.add(new Listed(id, server, state, since.getOrDefault(id, now)));
          } else if (before != null && !before.getOrDefault(id, GoalState.UNKNOWN).isTerminal()) {
            lastEndAt = now;
          }
        });
    live = List.copyOf(next);
  }

  /** A result can come before the status that shows the same end. */
  void noteEnd(long now) {
    lastEndAt = now;
  }

  /** When a goal was last seen to end. */
  long lastEndAt() {
    return lastEndAt;
  }

  /** Lost servers' goals too, which may still be running. Safe from any thread. */
  public List<Listed> live() {
    return live;
  }

  boolean lists(GoalId id) {
    return live.stream().anyMatch(goal -> goal.id().equals(id));
  }

  /** Gives what each server last said of a goal. */
  void replay(GoalId id, BiConsumer<Peer, GoalState> listener) {
    statuses.forEach(
        (server, states) -> {
          if (states.containsKey(id)) {
            listener.accept(server, states.get(id));
          }
        });
  }

  void retainServers(Predicate<Peer> kept) {
    if (statuses.keySet().removeIf(kept.negate())) {
      live = live.stream().filter(goal -> kept.test(goal.server())).toList();
    }
  }
}
