package dev.belay.mission.operator;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.belay.ros2.supervision.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The JSON form of a {@link BelayStatus}. A reader ignores members that it does not know. */
final class StatusJson {
  private static final int VERSION = 1;

  private StatusJson() {}

  static String write(BelayStatus status) {
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    json.addProperty("node", status.node());
    JsonObject services = new JsonObject();
    new TreeMap<>(status.services())
        .forEach((service, name) -> services.addProperty(key(service), name));
    json.add("services", services);
    json.add("missions", array(status.missions(), StatusJson::write));
    json.add("doubts", array(status.doubts(), StatusJson::write));
    status.server().ifPresent(server -> json.add("server", write(server)));
    json.addProperty("closed", status.closed());
    return json.toString();
  }

  private static JsonObject write(MissionStatus mission) {
    JsonObject json = new JsonObject();
    json.addProperty("id", mission.id());
    json.addProperty("tree", mission.tree());
    json.addProperty("state", mission.state().name());
    json.addProperty("detail", mission.detail());
    json.add("leaves", array(mission.leaves(), JsonPrimitive::new));
    return json;
  }

  private static JsonObject write(BelayStatus.Doubt doubt) {
    JsonObject json = new JsonObject();
    json.addProperty("id", doubt.id());
    json.addProperty("description", doubt.description());
    json.addProperty("moves_robot", doubt.movesRobot());
    return json;
  }

  private static JsonObject write(BelayStatus.Server server) {
    JsonObject json = new JsonObject();
    json.addProperty("action", server.action());
    json.addProperty("trees", server.trees());
    json.addProperty("paused", server.paused());
    server.trouble().ifPresent(why -> json.addProperty("trouble", why));
    server.refusedReload().ifPresent(why -> json.addProperty("refused_reload", why));
    return json;
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> write) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(write.apply(item)));
    return array;
  }

  private static String key(BelayStatus.Service service) {
    return service.name().toLowerCase(Locale.ROOT);
  }

  static BelayStatus read(String text) {
    Json json = Json.parse(text);
    if (json.number("version") != VERSION) {
      throw new IllegalArgumentException(
          "it has version " + json.number("version") + ", and this Belay knows version " + VERSION);
    }
    Map<BelayStatus.Service, String> services = new EnumMap<>(BelayStatus.Service.class);
    for (BelayStatus.Service service : BelayStatus.Service.values()) {
      optionalText(json.member("services"), key(service))
          .ifPresent(name -> services.put(service, name));
    }
    return new BelayStatus(
        json.text("node"),
        services,
        json.members("missions").stream().map(StatusJson::mission).toList(),
        json.members("doubts").stream().map(StatusJson::doubt).toList(),
        json.has("server") ? Optional.of(server(json.member("server"))) : Optional.empty(),
        json.isTrue("closed"));
  }

  private static MissionStatus mission(Json json) {
    return new MissionStatus(
        json.text("id"),
        json.text("tree"),
        MissionStatus.State.valueOf(json.text("state")),
        json.text("detail"),
        json.texts("leaves"));
  }

  private static BelayStatus.Doubt doubt(Json json) {
    return new BelayStatus.Doubt(
        json.text("id"), json.text("description"), json.isNotFalse("moves_robot"));
  }

  private static BelayStatus.Server server(Json json) {
    return new BelayStatus.Server(
        json.text("action"),
        (int) json.number("trees"),
        json.isTrue("paused"),
        optionalText(json, "trouble"),
        optionalText(json, "refused_reload"));
  }

  private static Optional<String> optionalText(Json json, String name) {
    return json.has(name) ? Optional.of(json.text(name)) : Optional.empty();
  }
}
