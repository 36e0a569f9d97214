package dev.belay.monitor;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.belay.core.NodeRegistry;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public final class Fixtures {
  public static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  /** Its second tick ends the Parallel, which halts both sleeps. UIDs are in the names. */
  public static final String RACE =
      """
      <Parallel name="race1" success_count="1">
        <Sleep name="a2" msec="3600000"/>
        <SubTree name="part3" ID="Part" wait="{time}"/>
        <Precondition name="gate5" if="go" else="RUNNING"><AlwaysSuccess name="win6"/></Precondition>
      </Parallel>
      """;

  private Fixtures() {}

  public static Tree tree(String node) {
    Tree tree =
        new TreeLoader(new NodeRegistry())
            .loadText(
                """
                <root BTCPP_format="4" main_tree_to_execute="Main">
                <BehaviorTree ID="Main">%s</BehaviorTree>
                <BehaviorTree ID="Part"><Sleep name="b4" msec="{wait}"/></BehaviorTree>
                </root>
                """
                    .formatted(node));
    tree.blackboard().set("time", 3_600_000);
    tree.blackboard().set("go", false);
    return tree;
  }

  public static void finishRace(Tree tree) {
    tree.tick();
    tree.blackboard().set("go", true);
    tree.tick();
  }

  public static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  public static List<JsonObject> read(Path trace) throws IOException {
    return Files.readAllLines(trace).stream().map(Fixtures::json).toList();
  }

  /** The lines of one event, without their times. */
  public static List<JsonObject> only(String event, List<JsonObject> lines) {
    List<JsonObject> found = new ArrayList<>();
    for (JsonObject line : lines) {
      if (line.get("event").getAsString().equals(event)) {
        JsonObject copy = line.deepCopy();
        List.of("t", "event").forEach(copy::remove);
        found.add(copy);
      }
    }
    return found;
  }
}
