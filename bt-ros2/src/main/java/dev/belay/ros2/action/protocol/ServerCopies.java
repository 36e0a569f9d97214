package dev.belay.ros2.action.protocol;

import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.protocol.ServerCopy.State;
import dev.belay.ros2.transport.Peer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One goal on all its servers, and what that adds up to. A request reaches every server of the
 * action's name, so a goal has one copy for each server, and has ended only when all of them have.
 */
final class ServerCopies {
  private final ServerRoster roster;
  private final long stopTimeout;
  private final List<ServerCopy> copies = new ArrayList<>(1);
  private final Set<Peer> deniers = new HashSet<>();

  ServerCopies(ServerRoster roster, long stopTimeout) {
    this.roster = roster;
    this.stopTimeout = stopTimeout;
  }

  @Nullable ServerCopy find(Peer server) {
    for (ServerCopy copy : copies) {
      if (copy.server.equals(server)) {
        return copy;
      }
    }
    return null;
  }

  /** The copy on a server, which is added if it was not known. */
  ServerCopy on(Peer server) {
    ServerCopy copy = find(server);
    if (copy == null) {
      copy = new ServerCopy(server);
      copies.add(copy);
    }
    return copy;
  }

  void clear() {
    copies.clear();
  }

  boolean any(State state) {
    for (ServerCopy copy : copies) {
      if (copy.state == state) {
        return true;
      }
    }
    return false;
  }

  boolean anyOpen() {
    return any(State.UNANSWERED) || any(State.RUNNING) || any(State.CANCELING);
  }

  boolean anyOpenOnLiveServer() {
    return copies.stream().anyMatch(copy -> copy.isOpen() && !roster.isLost(copy.server));
  }

  boolean anyAwaitsItsServer() {
    return copies.stream()
        .anyMatch(copy -> copy.state == State.UNANSWERED && !roster.isLost(copy.server));
  }

  /**
   * Whether some copy is open, and the server of each open copy has only ever answered "unknown
   * goal".
   */
  boolean isOnlyDenied(long now) {
    return anyOpen()
        && copies.stream()
            .filter(ServerCopy::isOpen)
            .allMatch(
                copy ->
                    copy.state == State.UNANSWERED && copy.wasDeniedThroughout(stopTimeout, now));
  }

  void forgetDenials() {
    copies.forEach(ServerCopy::forgetDenials);
  }

  /** A server answered a cancel with "unknown goal". */
  void cancelDenied(Peer server, long askedAt, long now) {
    deniers.add(server);
    ServerCopy copy = find(server);
    if (copy != null && copy.isOpen() && copy.deny(askedAt, stopTimeout, now)) {
      copy.state = State.DENIED;
    }
  }

  /** Closes the copies whose end can be inferred. */
  void settle(boolean denialsCount, long now) {
    for (ServerCopy copy : copies) {
      if (copy.isOpen() && roster.isLost(copy.server)) {
        copy.serverLost();
        if (successorHasSpoken(copy)) {
          copy.state = State.REPLACED;
        }
      } else if (copy.state == State.UNANSWERED
          && denialsCount
          && copy.wasDeniedThroughout(stopTimeout, now)) {
        copy.state = State.DENIED;
      }
    }
  }

  private boolean successorHasSpoken(ServerCopy lost) {
    for (ServerCopy other : copies) {
      if (!lost.acknowledged
          && other.state != State.UNANSWERED
          && other.state != State.REPLACED
          && roster.succeeds(other.server, lost.server)) {
        return true;
      }
    }
    return deniers.stream().anyMatch(denier -> roster.succeeds(denier, lost.server));
  }

  /** The outcome of a stop while a copy is open, or null if it is too early for one. */
  @Nullable HaltOutcome doubt(boolean stopIsOverdue) {
    boolean refused = false;
    for (ServerCopy copy : copies) {
      // A new server is about to say that it does not know the goal, which is no cause for alarm.
      if (copy.isOpen()
          && roster.isLost(copy.server)
          && (stopIsOverdue || !roster.hasSuccessor(copy.server))) {
        return HaltOutcome.SERVER_LOST;
      }
      refused |= copy.state == State.RUNNING && copy.refusedCancel;
    }
    if (!stopIsOverdue) {
      return null;
    }
    return refused ? HaltOutcome.REFUSED : HaltOutcome.UNCONFIRMED;
  }

  /**
   * The outcome of a stop once no copy is open. The owner is the first copy that was acknowledged.
   */
  HaltOutcome proof(@Nullable ServerCopy owner) {
    if (owner == null) {
      boolean disowned = any(State.REJECTED) || any(State.DENIED);
      return any(State.REPLACED) && !disowned
          ? HaltOutcome.SERVER_RESTARTED
          : HaltOutcome.NEVER_STARTED;
    }
    if (owner.state != State.ENDED && owner.wasLost) {
      return HaltOutcome.SERVER_RESTARTED;
    }
    return owner.terminalState == GoalState.CANCELED
        ? HaltOutcome.CANCELED
        : HaltOutcome.FINISHED_FIRST;
  }
}
