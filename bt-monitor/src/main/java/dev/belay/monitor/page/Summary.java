package dev.belay.monitor.page;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a late reader still needs of old lines: the tree, the last value of everything, the goals
 * that are not over, the run's first failure, and as many other goals, halts and errors as there is
 * room for.
 */
final class Summary {
  /** How a line is kept. */
  enum Kind {
    /** It says nothing about the current state, and is not kept. */
    PASSING,
    /** It begins a run, and clears the state of the previous run. */
    TREE,
    /** It replaces the last line in its slot, until the run is replaced. */
    RUN_STATE,
    /** It replaces the last line in its slot. */
    ROBOT_STATE,
    /**
     * It tells why something failed. It is kept both as a story and as state, and a run's first
     * failure stays for the whole run.
     */
    FAILURE,
    /** It is a step of a story: a goal, a call, a halt or dropped events. */
    STORY
  }

  /**
   * What a line means for the summary.
   *
   * @param subject for a story, the goal or the call; empty if the line is a story by itself
   */
  record Role(Kind kind, String subject, String slot, long micros) {}

  private static final class Story {
    final Map<String, Backlog.Line> steps = new HashMap<>();

    boolean isOpen() {
      if (steps.containsKey("stopping")) {
        return number("stopping") > Math.max(number("ended"), number("released"));
      }
      return steps.containsKey("submitted") && !steps.containsKey("finished");
    }

    private long number(String slot) {
      Backlog.Line line = steps.get(slot);
      return line == null ? -1 : line.number();
    }
  }

  private final long capacity;
  private final Map<String, Backlog.Line> runState = new HashMap<>();
  private final Map<String, Backlog.Line> robotState = new HashMap<>();
  private final Map<String, Story> stories = new LinkedHashMap<>();
  private long storyCharacters;
  private long untilMicros = -1;

  Summary(long capacity) {
    this.capacity = capacity;
  }

  static Role roleOf(JsonObject line) {
    long micros = line.get("t").getAsLong();
    String event = text(line, "event");
    return switch (event) {
      case "tree" -> new Role(Kind.TREE, "", event, micros);
      case "status" ->
          // A finished node that is reset goes on showing how it ended.
          text(line, "to").equals("IDLE") && !text(line, "from").equals("RUNNING")
              ? new Role(Kind.PASSING, "", "", micros)
              : new Role(Kind.RUN_STATE, "", slot(line, "node"), micros);
      case "pause", "resume", "cleanup" -> new Role(Kind.RUN_STATE, "", slot(line, "node"), micros);
      case "cleanup_end" ->
          // A later cleanup that finishes must not hide one that did not.
          new Role(Kind.RUN_STATE, "", slot(line, "node") + " " + line.has("failure"), micros);
      case "blackboard" -> new Role(Kind.RUN_STATE, "", slot(line, "scope", "key"), micros);
      case "statuses", "end" -> new Role(Kind.RUN_STATE, "", slot(line), micros);
      case "map", "grid", "path", "pose", "pose_lost" ->
          new Role(Kind.ROBOT_STATE, "", event, micros);
      case "failure", "error" -> new Role(Kind.FAILURE, "", slot(line), micros);
      case "reason" ->
          new Role(
              line.has("message") ? Kind.FAILURE : Kind.RUN_STATE, "", slot(line, "node"), micros);
      case "call" ->
          new Role(
              Kind.STORY,
              slot(line, "call"),
              line.has("service") ? "submitted" : "finished",
              micros);
      case "goal" -> {
        boolean proved = line.has("in_doubt") && !line.get("in_doubt").getAsBoolean();
        yield new Role(
            Kind.STORY, text(line, "goal"), proved ? "ended" : text(line, "step"), micros);
      }
      default -> new Role(Kind.STORY, "", event, micros);
    };
  }

  private static String text(JsonObject line, String name) {
    return line.get(name).getAsString();
  }

  private static String slot(JsonObject line, String... names) {
    StringBuilder slot = new StringBuilder(text(line, "event")).append(' ').append(line.get("run"));
    for (String name : names) {
      slot.append(' ').append(text(line, name));
    }
    return slot.toString();
  }

  void absorb(Backlog.Line line) {
    Role role = line.role();
    untilMicros = Math.max(untilMicros, role.micros());
    switch (role.kind()) {
      case PASSING -> {}
      case TREE -> {
        runState.clear();
        runState.put(role.slot(), line);
      }
      case RUN_STATE -> runState.put(role.slot(), line);
      case ROBOT_STATE -> robotState.put(role.slot(), line);
      case FAILURE -> {
        runState.putIfAbsent("first failure", line);
        runState.put(role.slot(), line);
        addStep(line);
      }
      case STORY -> addStep(line);
    }
  }

  private void addStep(Backlog.Line line) {
    Role role = line.role();
    String subject = role.subject().isEmpty() ? "line " + line.number() : role.subject();
    Map<String, Backlog.Line> steps = stories.computeIfAbsent(subject, key -> new Story()).steps;
    // Keep the first cancel, since the page shows its time for the stop.
    if (role.slot().equals("cancel_sent") && steps.containsKey(role.slot())) {
      return;
    }
    Backlog.Line replaced = steps.put(role.slot(), line);
    storyCharacters += line.text().length() - (replaced == null ? 0 : replaced.text().length());
    Iterator<Story> oldestFirst = stories.values().iterator();
    while (storyCharacters > capacity && oldestFirst.hasNext()) {
      Story story = oldestFirst.next();
      if (!story.isOpen()) {
        oldestFirst.remove();
        story.steps.values().forEach(step -> storyCharacters -= step.text().length());
      }
    }
  }

  /** The lines in their order, ending in a {@code trimmed} line; none if nothing was absorbed. */
  List<String> lines() {
    List<String> texts = new ArrayList<>();
    if (untilMicros < 0) {
      return texts;
    }
    List<Backlog.Line> kept = new ArrayList<>(runState.values());
    kept.addAll(robotState.values());
    stories.values().forEach(story -> kept.addAll(story.steps.values()));
    kept.sort(
        Comparator.comparing((Backlog.Line line) -> line.role().kind() != Kind.TREE)
            .thenComparingLong(Backlog.Line::number));
    kept.stream().distinct().forEach(line -> texts.add(line.text()));
    texts.add("{\"t\":" + untilMicros + ",\"event\":\"trimmed\"}");
    return texts;
  }
}
