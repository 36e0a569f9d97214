package dev.belay.ros2.supervision;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.belay.msg.Cdr;
import dev.belay.msg.CdrException;
import dev.belay.msg.MessageSchema;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.transport.NodeName;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/** A goal as the guardian's pipe, the guard's protocol and the file of leftovers all hold it. */
public final class OrphanJson {
  private static final NodeName ANY_NODE = NodeName.of("any");

  private OrphanJson() {}

  /** Leaves out who sent it. */
  public static JsonObject write(Orphan goal) {
    SendOptions options = goal.options();
    JsonObject json = new JsonObject();
    json.addProperty("id", goal.id().toString());
    json.addProperty("action", goal.action());
    json.addProperty("lease_ms", millis(goal.lease()));
    json.addProperty("discovery_timeout_ms", millis(options.discoveryTimeout()));
    json.addProperty("server_timeout_ms", millis(options.serverTimeout()));
    json.addProperty("stop_timeout_ms", millis(options.stopTimeout()));
    json.addProperty("moves_robot", options.movesRobot());
    if (!options.innerActions().isEmpty()) {
      json.add("inner_actions", Json.array(options.innerActions().actions()));
      json.add("sibling_actions", Json.array(options.innerActions().siblings()));
      json.add("spared", Json.array(goal.spared()));
    }
    if (!options.stopMessages().isEmpty()) {
      JsonArray messages = new JsonArray();
      options.stopMessages().forEach(message -> messages.add(write(message)));
      json.add("stop_messages", messages);
    }
    return json;
  }

  private static long millis(Duration time) {
    return Math.max(1, time.toMillis());
  }

  private static JsonObject write(StopMessage message) {
    JsonObject json = new JsonObject();
    json.addProperty("topic", message.topic());
    json.addProperty("type", message.schema().type());
    json.add("definitions", Json.objectOf(message.schema().definitions()));
    json.addProperty("cdr", Base64.getEncoder().encodeToString(message.cdr()));
    if (message.isEssential()) {
      json.addProperty("repeat", true);
    }
    return json;
  }

  /** Throws an {@link IllegalArgumentException} that names what is wrong. */
  public static Orphan read(Json json) {
    var options =
        new SendOptions(
            json.millis("discovery_timeout_ms"),
            Duration.ZERO,
            json.millis("server_timeout_ms"),
            json.millis("stop_timeout_ms"),
            json.isNotFalse("moves_robot"),
            false,
            new InnerActions(names(json, "inner_actions"), names(json, "sibling_actions")),
            json.members("stop_messages").stream().map(OrphanJson::readStopMessage).toList(),
            () -> "another process");
    return new Orphan(
        name(json.text("action")),
        GoalId.parse(json.text("id")),
        options,
        json.millis("lease_ms"),
        json.texts("spared").stream().map(GoalId::parse).collect(Collectors.toSet()));
  }

  private static StopMessage readStopMessage(Json json) {
    var message =
        new StopMessage(
            name(json.text("topic")),
            new MessageSchema(json.text("type"), json.textsByName("definitions")),
            Base64.getDecoder().decode(json.text("cdr")));
    try {
      // A stop message must not turn out to be unusable only when it is needed.
      Cdr.decode(message.schema().layout(), message.cdr());
    } catch (InterfaceException | CdrException e) {
      throw new IllegalArgumentException("a stop message is faulty: " + e.getMessage(), e);
    }
    return json.isTrue("repeat") ? message.asEssential() : message;
  }

  private static List<String> names(Json json, String member) {
    return json.texts(member).stream().map(OrphanJson::name).toList();
  }

  private static String name(String text) {
    if (!ANY_NODE.qualify(text).equals(text)) {
      throw new IllegalArgumentException(text + " must begin with /");
    }
    return text;
  }
}
