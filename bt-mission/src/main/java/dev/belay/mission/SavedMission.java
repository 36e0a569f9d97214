package dev.belay.mission;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.Progress;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Interfaces;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tree's progress as the content of a checkpoint, with what is needed to tell that a later tree
 * is the same. Its methods throw an {@link IllegalArgumentException} that completes "the
 * checkpoint".
 */
final class SavedMission {
  /** How far the mission is. */
  enum Stage {
    NOT_STARTED,
    UNFINISHED,
    FINISHED
  }

  private final Tree tree;
  private final SavedValues values;
  private final JsonArray shape = new JsonArray();

  /** The blackboards as the load left them. */
  private final Progress first;

  /** A digest of each initial value of the main blackboard that can be saved. */
  private JsonObject given = new JsonObject();

  SavedMission(Tree tree, Interfaces interfaces) {
    this.tree = tree;
    this.values = new SavedValues(interfaces);
    this.first = tree.progress();
    for (Node node : tree.nodes()) {
      NodeConfig config = node.config();
      var whole = new JsonArray();
      Stream.of(config.id(), String.valueOf(config.childCount())).forEach(whole::add);
      new TreeMap<>(config.attributes()).forEach((name, text) -> whole.add(name + "=" + text));
      shape.add(shortDigest(whole));
    }
    first
        .blackboards()
        .get(0)
        .forEach(
            (key, entry) ->
                trySave(entry.value())
                    .ifPresent(json -> given.addProperty(key, shortDigest(json))));
  }

  private static String shortDigest(JsonElement json) {
    return CheckpointFile.digest(json.toString()).substring(0, 16);
  }

  private Optional<JsonElement> trySave(Object value) {
    try {
      return Optional.of(values.write(value));
    } catch (IllegalArgumentException cannot) {
      return Optional.empty();
    }
  }

  Progress first() {
    return first;
  }

  static Stage stageOf(JsonObject content) {
    return Stage.valueOf(content.get("stage").getAsString());
  }

  /** The cleanups that ran after the progress was saved. */
  static List<String> laterCleanups(JsonObject content) {
    return content.getAsJsonArray("later_cleanups").asList().stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  /** {@code retry} is where to try again from, if the progress is past a failure of the work. */
  JsonObject write(
      Stage stage, Progress progress, @Nullable Progress retry, Collection<String> laterCleanups) {
    JsonObject content = new JsonObject();
    content.addProperty("tree", tree.id());
    content.addProperty("stage", stage.name());
    JsonArray cleanups = new JsonArray();
    laterCleanups.forEach(cleanups::add);
    content.add("later_cleanups", cleanups);
    writeProgress(progress, content);
    if (retry != null) {
      JsonObject earlier = new JsonObject();
      writeProgress(retry, earlier);
      content.add("retry", earlier);
    }
    content.add("given", given);
    content.add("shape", shape);
    return content;
  }

  private void writeProgress(Progress progress, JsonObject target) {
    target.addProperty("result", progress.result().name());
    JsonArray blackboards = new JsonArray();
    for (int i = 0; i < progress.blackboards().size(); i++) {
      blackboards.add(writeBlackboard(i, progress.blackboards().get(i)));
    }
    target.add("blackboards", blackboards);
    JsonObject nodes = new JsonObject();
    progress
        .nodes()
        .forEach(
            (uid, place) ->
                nodes.add(uid.toString(), writePlace(tree.nodes().get(uid - 1), place)));
    target.add("nodes", nodes);
  }

  private JsonObject writeBlackboard(int index, Map<String, Progress.Value> entries) {
    JsonObject all = new JsonObject();
    entries.forEach(
        (key, entry) -> {
          Progress.Value atLoad = first.blackboards().get(index).get(key);
          // An object of the application's, which it gives again when it resumes.
          boolean isGivenAgain =
              index == 0
                  && atLoad != null
                  && atLoad.writes() == entry.writes()
                  && trySave(entry.value()).isEmpty();
          JsonObject saved = new JsonObject();
          if (!isGivenAgain) {
            saved.add("value", writeValue(entry.value(), "{" + key + "}"));
          }
          saved.addProperty("writes", entry.writes());
          all.add(key, saved);
        });
    return all;
  }

  private JsonObject writePlace(Node node, Progress.Place place) {
    JsonObject memory = new JsonObject();
    place
        .memory()
        .forEach(
            (name, value) -> memory.add(name, writeValue(value, "\"" + name + "\" of " + node)));
    JsonObject saved = new JsonObject();
    saved.addProperty("status", place.status().name());
    saved.add("memory", memory);
    return saved;
  }

  private JsonElement writeValue(Object value, String where) {
    try {
      return values.write(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "cannot save " + where + ", which is " + e.getMessage(), e);
    }
  }

  Progress read(JsonObject content) {
    requireSameTree(content);
    JsonObject givenThen = content.getAsJsonObject("given");
    for (String key : first.blackboards().get(0).keySet()) {
      if (givenThen.has(key) && !givenThen.get(key).equals(given.get(key))) {
        throw new IllegalArgumentException(
            "was saved with another initial value of {" + key + "}; give the same one, or none");
      }
    }
    given = givenThen;
    return readProgress(content);
  }

  /** After {@link #read}: what {@link #write} was given as {@code retry}. */
  Optional<Progress> readRetry(JsonObject content) {
    return Optional.ofNullable(content.getAsJsonObject("retry")).map(this::readProgress);
  }

  private Progress readProgress(JsonObject saved) {
    List<Map<String, Progress.Value>> blackboards = new ArrayList<>();
    saved
        .getAsJsonArray("blackboards")
        .forEach(entries -> blackboards.add(readBlackboard(entries.getAsJsonObject())));
    first
        .blackboards()
        .get(0)
        .forEach(
            (key, entry) -> {
              if (!given.has(key)) {
                blackboards.get(0).putIfAbsent(key, entry);
              }
            });
    Map<Integer, Progress.Place> nodes = new TreeMap<>();
    saved
        .getAsJsonObject("nodes")
        .asMap()
        .forEach(
            (uid, place) -> nodes.put(Integer.valueOf(uid), readPlace(place.getAsJsonObject())));
    return new Progress(Status.valueOf(saved.get("result").getAsString()), nodes, blackboards);
  }

  private void requireSameTree(JsonObject content) {
    if (!content.get("tree").getAsString().equals(tree.id())) {
      throw new IllegalArgumentException(
          "is from the tree " + content.get("tree") + ", not from " + new JsonPrimitive(tree.id()));
    }
    JsonArray shapeThen = content.getAsJsonArray("shape");
    // Each node's digest has its number of children, so another size shows in one of them.
    for (int i = 0; i < shape.size(); i++) {
      if (i >= shapeThen.size() || !shape.get(i).equals(shapeThen.get(i))) {
        Node changed = tree.nodes().get(i);
        throw new IllegalArgumentException(
            "is from a tree that has changed since, at "
                + changed
                + " ("
                + changed.config().position()
                + ")");
      }
    }
  }

  private Map<String, Progress.Value> readBlackboard(JsonObject entries) {
    Map<String, Progress.Value> read = new TreeMap<>();
    entries
        .asMap()
        .forEach(
            (key, json) -> {
              JsonObject saved = json.getAsJsonObject();
              Progress.Value entry =
                  saved.has("value")
                      ? new Progress.Value(
                          readValue(saved.get("value")), saved.get("writes").getAsLong())
                      : first.blackboards().get(0).get(key);
              if (entry == null) {
                throw new IllegalArgumentException(
                    "could not save {" + key + "}; give it as an initial value again");
              }
              read.put(key, entry);
            });
    return read;
  }

  private Progress.Place readPlace(JsonObject saved) {
    Map<String, Object> memory = new TreeMap<>();
    saved
        .getAsJsonObject("memory")
        .asMap()
        .forEach((name, value) -> memory.put(name, readValue(value)));
    return new Progress.Place(Status.valueOf(saved.get("status").getAsString()), memory);
  }

  private Object readValue(JsonElement json) {
    try {
      return requireNonNull(values.read(json));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("cannot be read: " + e.getMessage(), e);
    }
  }
}
