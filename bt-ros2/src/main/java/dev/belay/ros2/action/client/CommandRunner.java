package dev.belay.ros2.action.client;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.ErrorCodes;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Sender;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.action.protocol.Command;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out the commands of one channel's tracker. Use it under the channel's lock. */
final class CommandRunner {
  private static final Logger LOG = LoggerFactory.getLogger(CommandRunner.class);

  /** The sender of the idle goals that end parked goals. */
  static final Sender PUSHER = () -> "Belay, to end a parked goal";

  /** The goals that the tracker may give commands for. */
  final Map<GoalId, ChannelHandle<?, ?>> handles = new HashMap<>();

  private final ActionChannel channel;
  private final @Nullable ActionLayout layout;
  private final Interfaces interfaces;
  private final Requests requests;
  private final Ledger ledger;
  private final InnerWatch innerGoals;
  private final Consumer<Runnable> later;
  private final List<Ledger.Notice> notices = new ArrayList<>();
  private boolean warnedOfSecondServer;

  /**
   * Has no goal yet.
   *
   * @param later runs the application's code once the lock is given up
   */
  CommandRunner(
      ActionChannel channel,
      @Nullable ActionLayout layout,
      Interfaces interfaces,
      Requests requests,
      Ledger ledger,
      InnerWatch innerGoals,
      Consumer<Runnable> later) {
    this.channel = channel;
    this.layout = layout;
    this.interfaces = interfaces;
    this.requests = requests;
    this.ledger = ledger;
    this.innerGoals = innerGoals;
    this.later = later;
  }

  /** Hands the goals' events so far to the ledger. */
  void flush() {
    if (!notices.isEmpty()) {
      ledger.note(notices);
      notices.clear();
    }
  }

  void execute(Command command) {
    if (command instanceof Command.ForGoal forGoal) {
      execute(forGoal, requireNonNull(handles.get(forGoal.id())));
    } else if (command instanceof Command.Probe) {
      if (channel.isOpen()) {
        requests.probe(ledger.newId());
      }
    } else if (!warnedOfSecondServer) {
      warnedOfSecondServer = true;
      LOG.warn("more than one server answers {}; each of them gets every goal", channel.name());
    }
  }

  private void execute(Command.ForGoal command, ChannelHandle<?, ?> goal) {
    if (command instanceof Command.SendCancel) {
      if (channel.isOpen() && requests.sendCancel(goal.id())) {
        report(goal, new GoalEvent.CancelSent(channel.nanos()));
      }
    } else if (command instanceof Command.Tell tell) {
      report(goal, tell.event());
    } else if (command instanceof Command.SendGoal) {
      sendGoal(goal);
    } else if (command instanceof Command.AskResult) {
      if (channel.isOpen()) {
        requests.askResult(goal.id());
      }
    } else if (command instanceof Command.Enter enter) {
      enter(goal, enter.stage());
    } else if (command instanceof Command.PushOut) {
      pushOut(goal);
    } else if (command instanceof Command.PublishStop) {
      goal.options().stopMessages().forEach(ledger.supervisor.stopMessages::publish);
    } else {
      requests.forget(goal.id());
      handles.remove(goal.id());
      ledger.remove(goal, false);
    }
  }

  private void enter(ChannelHandle<?, ?> goal, Stage stage) {
    goal.setStage(stage);
    if (stage == Stage.ENDED) {
      ledger.remove(goal, goal.followed.isEndInferred());
    } else {
      ledger.add(goal, innerGoals::strangers);
    }
  }

  private void report(ChannelHandle<?, ?> goal, GoalEvent news) {
    GoalEvent event =
        news instanceof GoalEvent.Finished finished
            ? new GoalEvent.Finished(
                news.nanos(),
                ledger.supervisor.blame(goal, ErrorCodes.explain(finished.result(), interfaces)))
            : news;
    goal.apply(event, later);
    notices.add(new Ledger.Notice(goal, event));
    if (event instanceof GoalEvent.Accepted
        && layout != null
        && !goal.options().innerActions().isEmpty()) {
      innerGoals.add(Family.ofAccepted(innerGoals, goal));
    }
  }

  private void pushOut(ChannelHandle<?, ?> parked) {
    if (layout == null || parked.options().sender() == PUSHER) {
      return;
    }
    SendOptions options = parked.options().onBehalfOf(PUSHER, true);
    Nav2Habits.idleGoal(layout.goal())
        .map(idle -> channel.submit(ActionType.dynamic(layout.name()), idle, options, null))
        .ifPresent(
            idle -> {
              var unused =
                  idle.acceptance().thenRun(() -> channel.stop(idle, "it has done its job"));
            });
  }

  private void sendGoal(ChannelHandle<?, ?> goal) {
    ledger.supervisor.leaving(goal);
    try {
      requests.sendGoal(goal.id(), goal.goal());
    } catch (TransportException e) {
      channel.onRequest(now -> goal.followed.sendFailed(String.valueOf(e.getMessage()), now));
      return;
    } catch (RuntimeException e) {
      // It may have been sent, so it is followed like a goal whose reply was lost.
      LOG.error("sending {} failed", goal, e);
    }
    report(goal, new GoalEvent.Sent(channel.nanos()));
  }
}
