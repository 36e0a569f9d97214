package dev.belay.ros2.guardian;

import com.google.gson.JsonObject;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.supervision.Json;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Reach;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the guardian needs to reach a context's servers. Contexts with equal graphs share one
 * transport in the guardian.
 */
record Graph(Origin origin, List<Path> prefixes, @Nullable Distro distro) {
  Graph(Origin origin, Interfaces interfaces) {
    this(origin, interfaces.prefixes(), interfaces.distro());
  }

  /** With the name of the node that asks. */
  String toJson(NodeName node) {
    JsonObject json = new JsonObject();
    json.addProperty("namespace", node.namespace());
    json.addProperty("name", node.name());
    json.addProperty("transport", origin.provider());
    json.addProperty("reach", origin.reach().text());
    json.add("environment", Json.objectOf(origin.environment()));
    json.add("prefixes", Json.array(prefixes));
    if (distro != null) {
      json.addProperty("distro", distro.id());
    }
    return json.toString();
  }

  static Graph read(Json json) {
    return new Graph(
        new Origin(
            json.text("transport"),
            Reach.parse(json.text("reach")),
            json.textsByName("environment")),
        json.texts("prefixes").stream().map(Path::of).toList(),
        json.has("distro") ? Distro.parse(json.text("distro")) : null);
  }

  /** The underscore hides the node from {@code ros2 node list}. */
  static NodeName guardianName(Json json) {
    return new NodeName(json.text("namespace"), "_" + json.text("name") + "_guardian");
  }
}
