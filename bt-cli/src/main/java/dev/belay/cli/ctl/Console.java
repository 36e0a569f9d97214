package dev.belay.cli.ctl;

import static java.util.Objects.requireNonNull;

import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Terminal;
import dev.belay.cli.progress.Progress;
import dev.belay.mission.operator.Answer;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.NoAnswerException;
import dev.belay.mission.operator.RemoteBelay;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalId;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Carries out the requests that start no mission. Each method returns the exit status. */
public final class Console {
  private final Terminal terminal;
  private final RosContext ros;
  private final RemoteBelay belay;

  public Console(Terminal terminal, RosContext ros, RemoteBelay belay) {
    this.terminal = terminal;
    this.ros = ros;
    this.belay = belay;
  }

  public int run(Request request, @Nullable String operand) {
    return switch (request) {
      case STATUS -> status();
      case WATCH -> watch();
      case LIST -> list();
      case CANCEL -> cancel(operand);
      case PAUSE -> tell(belay.pause(), ExitStatus.FAILURE);
      case RESUME -> tell(belay.resume(), ExitStatus.FAILURE);
      case RELEASE -> tell(belay.release(requireNonNull(operand)), ExitStatus.BAD_INPUT);
      case RELOAD -> tell(belay.reload(), ExitStatus.BAD_INPUT);
      case START -> throw new IllegalArgumentException(request.toString());
    };
  }

  private int status() {
    BelayStatus status = belay.status();
    new Narrator(terminal::out).accept(status);
    return status.doubts().isEmpty() ? ExitStatus.SUCCESS : ExitStatus.GOAL_IN_DOUBT;
  }

  private int watch() {
    CompletableFuture<BelayStatus> last = new CompletableFuture<>();
    belay.follow(
        new Narrator(new Progress(terminal::out, ros.scheduler())::say)
            .andThen(
                status -> {
                  if (status.closed()) {
                    last.complete(status);
                  }
                }));
    if (!Vigil.until(
        CompletableFuture.anyOf(last, terminal.outputClosed()),
        belay,
        ros.scheduler(),
        terminal::err)) {
      throw new Choice.NotFound(belay.name() + " has left the graph without shutting down");
    }
    return belay.status().doubts().isEmpty() ? ExitStatus.SUCCESS : ExitStatus.GOAL_IN_DOUBT;
  }

  private int list() {
    belay.trees().forEach(terminal::out);
    return ExitStatus.SUCCESS;
  }

  private int cancel(@Nullable String id) {
    List<MissionStatus> ends;
    try {
      ends = id == null ? belay.cancelAll() : List.of(belay.cancel(missionNamed(id)));
    } catch (NoAnswerException e) {
      if (!ros.isShuttingDown()) {
        terminal.err("belay: " + e.getMessage() + ", so a mission may still be running");
      }
      return ExitStatus.GOAL_IN_DOUBT;
    }
    if (ends.isEmpty()) {
      terminal.out("no mission is running");
    }
    ends.forEach(end -> terminal.out(end.toString()));
    return ends.stream().allMatch(end -> end.state().hasEnded())
        ? ExitStatus.SUCCESS
        : ExitStatus.GOAL_IN_DOUBT;
  }

  private GoalId missionNamed(String id) {
    String digits = id.replace("-", "").toLowerCase(Locale.ROOT);
    BelayStatus status = belay.status();
    // A mission that has just ended also matches, since the user wanted it to end.
    List<MissionStatus> named =
        status.missions().stream()
            .filter(mission -> digits.length() >= 8 && mission.id().startsWith(digits))
            .toList();
    if (named.size() != 1) {
      List<String> open = status.openMissions().stream().map(MissionStatus::name).toList();
      throw new BadInput(
          "\""
              + id
              + "\" is not the id of one mission; "
              + (open.isEmpty() ? "none is running" : "give that of " + String.join(", ", open)));
    }
    return GoalId.parse(named.get(0).id());
  }

  private int tell(Answer answer, int refused) {
    String verdict = answer.message().lines().findFirst().orElse("");
    if (answer.success()) {
      terminal.out(verdict);
    } else {
      terminal.err("belay: " + verdict);
    }
    answer.message().lines().skip(1).forEach(terminal::err);
    return answer.success() ? ExitStatus.SUCCESS : refused;
  }
}
