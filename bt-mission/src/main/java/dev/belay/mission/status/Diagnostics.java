package dev.belay.mission.status;

import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.MissionStatus.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A status as the entries of a {@code diagnostic_msgs/DiagnosticArray}. */
final class Diagnostics {
  private static final int OK = 0;
  private static final int WARN = 1;
  private static final int ERROR = 2;

  private record Verdict(int level, String message) {}

  private Diagnostics() {}

  /** The names never change, since the aggregator reports a missing entry as stale. */
  static List<Map<String, Object>> of(BelayStatus status) {
    List<Map<String, Object>> entries = new ArrayList<>();
    entries.add(entry(status, "Missions", judgeMissions(status), missionValues(status)));
    Map<String, String> doubts = new LinkedHashMap<>();
    status.doubts().forEach(doubt -> doubts.put(doubt.id(), doubt.description()));
    entries.add(entry(status, "Goals", judgeGoals(status.doubts()), doubts));
    status
        .server()
        .ifPresent(
            server ->
                entries.add(
                    entry(status, "Trees", judgeTrees(server), Map.of("action", server.action()))));
    return entries;
  }

  private static Verdict judgeMissions(BelayStatus status) {
    List<Verdict> verdicts = new ArrayList<>();
    status
        .server()
        .ifPresent(
            server -> {
              server.trouble().ifPresent(why -> verdicts.add(new Verdict(ERROR, "held: " + why)));
              if (server.paused()) {
                verdicts.add(new Verdict(WARN, "paused"));
              }
            });
    status
        .openMissions()
        .forEach(
            mission -> verdicts.add(new Verdict(levelOf(mission.state()), mission.toString())));
    verdicts.add(new Verdict(OK, status.closed() ? "shut down" : "idle"));
    return verdicts.stream()
        .reduce((first, next) -> next.level() > first.level() ? next : first)
        .orElseThrow();
  }

  private static int levelOf(State state) {
    return switch (state) {
      case STUCK, IN_DOUBT -> ERROR;
      case PAUSED -> WARN;
      default -> OK;
    };
  }

  private static Map<String, String> missionValues(BelayStatus status) {
    List<MissionStatus> open = status.openMissions();
    List<MissionStatus> begun =
        open.stream().filter(mission -> mission.state() != State.WAITING).toList();
    Map<String, String> values = new LinkedHashMap<>();
    values.put(
        "state",
        begun.isEmpty() ? stateAtRest(status) : begun.get(begun.size() - 1).state().name());
    values.put("missions", String.join(", ", begun.stream().map(MissionStatus::name).toList()));
    values.put(
        "running leaves",
        String.join(", ", begun.stream().flatMap(mission -> mission.leaves().stream()).toList()));
    values.put("waiting", Integer.toString(open.size() - begun.size()));
    status.missions().stream()
        .filter(mission -> mission.state().hasEnded())
        .forEach(mission -> values.put("last ended", mission.toString()));
    return values;
  }

  private static String stateAtRest(BelayStatus status) {
    return status
        .server()
        .map(server -> server.trouble().isPresent() ? "HELD" : server.paused() ? "PAUSED" : "IDLE")
        .orElse("IDLE");
  }

  private static Verdict judgeGoals(List<BelayStatus.Doubt> doubts) {
    if (doubts.isEmpty()) {
      return new Verdict(OK, "no goal is in doubt");
    }
    return new Verdict(
        doubts.stream().anyMatch(BelayStatus.Doubt::movesRobot) ? ERROR : WARN,
        doubts.get(0).description() + (doubts.size() > 1 ? "; other goals are in doubt too" : ""));
  }

  private static Verdict judgeTrees(BelayStatus.Server server) {
    String served = server.trees() + " in service";
    return server
        .refusedReload()
        .map(why -> new Verdict(WARN, served + "; the last reload was refused: " + why))
        .orElse(new Verdict(OK, served));
  }

  private static Map<String, Object> entry(
      BelayStatus status, String subject, Verdict verdict, Map<String, String> values) {
    return Map.of(
        "level", verdict.level(),
        // As diagnostic_updater names them, but with the namespace: all robots share the topic.
        "name", status.node().substring(1) + ": " + subject,
        "message", verdict.message(),
        "hardware_id", status.node(),
        "values",
            values.entrySet().stream()
                .map(value -> Map.of("key", value.getKey(), "value", value.getValue()))
                .toList());
  }
}
