package dev.belay.it.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.FastDds;
import dev.belay.it.support.TreeXml;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A process with the heap that a JVM takes on a computer with 512 MB. */
class SmallHeapTest {
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.JAZZY);

  /** More than a subscription's depth. */
  private static final int PATHS = 14;

  @Test
  void readsOnePathOf50000PosesAfterAnother() {
    String key = UUID.randomUUID().toString();
    MessageLayout layout = INTERFACES.message("nav_msgs/msg/Path");
    Message pose =
        INTERFACES
            .message("geometry_msgs/msg/PoseStamped")
            .defaults()
            .with("header.frame_id", "map");
    Message path = layout.defaults().with("poses", Collections.nCopies(50_000, pose));
    List<String> heap = List.of("-Xmx128m", "-Xmn12m", "-XX:+ExitOnOutOfMemoryError");
    try (Transport planner = FastDds.open("planner", new Reach.Isolated(key), INTERFACES);
        ChildProcess reader =
            ChildProcess.start(ChildProcess.javaCommand(heap, Reader.class, key))) {
      Publisher plan = planner.publisher("/plan", layout, Qos.LATCHED);

      for (int i = 1; i <= PATHS; i++) {
        plan.publish(path.with("header.stamp.sec", i));
        reader.await("^read " + i + "$");
      }

      assertThat(reader.expectExit(0)).contains("SUCCESS");
    }
  }

  /** Reads each path with another node, so that none may hold on to what it has read. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] arguments) {
      NodeRegistry registry = RosNodes.register(new NodeRegistry(), INTERFACES);
      registry.register(
          NodeType.simpleAction(
              "Tell",
              config -> {
                System.out.println("read " + config.blackboard().get("n").orElseThrow());
                return Status.SUCCESS;
              }));
      var xml = new StringBuilder();
      for (int i = 1; i <= PATHS; i++) {
        xml.append(
            """
            <ReactiveSequence>
              <RosReadTopic topic_name='/plan' type='nav_msgs/msg/Path' durability='transient_local'
                            message='{path}' message.header.stamp.sec='{n}'/>
              <Precondition if='n == %d' else='RUNNING'><Tell/></Precondition>
            </ReactiveSequence>"""
                .formatted(i));
      }
      Transport transport = FastDds.open("reader", new Reach.Isolated(arguments[0]), INTERFACES);
      try (RosContext ros = RosContext.builder(transport, INTERFACES).build();
          Tree tree =
              new TreeLoader(registry)
                  .loadText(
                      TreeXml.document("Main", "<Sequence>" + xml + "</Sequence>"),
                      TreeOptions.builder().service(RosContext.class, ros).build())) {
        System.out.println(tree.run());
      }
    }
  }
}
