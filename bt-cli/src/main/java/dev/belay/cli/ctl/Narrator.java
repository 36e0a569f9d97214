package dev.belay.cli.ctl;

import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Turns a Belay's status into lines: the whole first status, and then only the changes. */
final class Narrator implements Consumer<BelayStatus> {
  private final Consumer<String> lines;

  /** Each line that is true now, and the line to print when it stops being true, if any. */
  private Map<String, String> told = Map.of();

  Narrator(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void accept(BelayStatus status) {
    Map<String, String> now = describe(status);
    told.forEach(
        (line, over) -> {
          if (!now.containsKey(line) && !over.isEmpty()) {
            lines.accept(over);
          }
        });
    Set<String> history = new HashSet<>(told.keySet());
    if (told.isEmpty()) {
      // Of the missions that ended before the watch began, only the last is shown.
      List<MissionStatus> ended =
          status.missions().stream().filter(mission -> mission.state().hasEnded()).toList();
      ended.stream()
          .limit(Math.max(0, ended.size() - 1))
          .forEach(mission -> history.add(mission.toString()));
    }
    now.keySet().stream().filter(line -> !history.contains(line)).forEach(lines);
    told = now;
  }

  static boolean isAboutToStart(MissionStatus mission) {
    return mission.state() == MissionStatus.State.WAITING && mission.detail().isEmpty();
  }

  private Map<String, String> describe(BelayStatus status) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        status.node()
            + status
                .server()
                .map(
                    server ->
                        " serves "
                            + server.trees()
                            + (server.trees() == 1 ? " tree" : " trees")
                            + " on "
                            + server.action())
                .orElse(" serves no trees"),
        "");
    status.missions().stream()
        .filter(mission -> told.isEmpty() || !isAboutToStart(mission))
        .forEach(mission -> facts.put(mission.toString(), ""));
    if (status.openMissions().isEmpty()) {
      facts.put("no mission is running", "");
    }
    status
        .server()
        .ifPresent(
            server -> {
              if (server.paused()) {
                facts.put("paused: no mission starts before a resume", "no longer paused");
              }
              server
                  .trouble()
                  .ifPresent(what -> facts.put("held until a resume: " + what, "no longer held"));
              server
                  .refusedReload()
                  .ifPresent(
                      why -> {
                        facts.put("the last reload was refused:", "the trees have been reloaded");
                        facts.put(why, "");
                      });
            });
    for (BelayStatus.Doubt doubt : status.doubts()) {
      facts.put("in doubt: " + doubt.description(), "");
    }
    if (!status.doubts().isEmpty()) {
      facts.put(
          "once the robot is at rest, 'belay ctl release ID' clears a doubt",
          "no goal is in doubt");
    }
    if (status.closed()) {
      facts.put(status.node() + " has shut down", "");
    }
    return facts;
  }
}
