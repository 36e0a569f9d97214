package dev.belay.monitor;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.core.Trees;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.RosTestBench;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TreeLogTest {
  private static List<Message> listen(RosTestBench bench, String topic) {
    List<Message> changes = new ArrayList<>();
    bench
        .ros()
        .transport()
        .subscribe(
            topic,
            bench.ros().interfaces().message("nav2_msgs/msg/BehaviorTreeLog"),
            Qos.DEFAULT,
            (peer, log) -> changes.addAll(log.getMessages("event_log")));
    return changes;
  }

  @Test
  void pauseIsNoTransitionAndACleanupFollowsTheHalt() throws IOException {
    try (RosTestBench bench = new RosTestBench(Distro.JAZZY)) {
      RosContext ros = bench.context(bench.network().join(new NodeName("/", "robot")));
      List<Message> changes = listen(bench, "/behavior_tree_log");

      try (Monitor monitor = Monitor.builder().ros(ros).publishTreeLog().start()) {
        Tree tree =
            bench.tree(
                "<TryFinally><Sleep name='work' msec='9000'/><AlwaysSuccess name='tidy'/></TryFinally>");
        bench.clock().advance(ofSeconds(2));
        monitor.watch(tree);
        tree.tick();
        var unused = tree.pause();
        tree.tick();
        tree.halt();
      }
      bench.clock().advance(ofSeconds(1));

      assertThat(changes)
          .extracting(each -> each.getString("node_name") + " " + each.getString("current_status"))
          .containsExactly(
              "TryFinally RUNNING",
              "work RUNNING",
              "work IDLE",
              "TryFinally IDLE",
              "tidy SUCCESS",
              "tidy IDLE");
    }
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void transitionsArePublishedInTheNodesNamespace(Distro distro) throws IOException {
    try (RosTestBench bench = new RosTestBench(distro)) {
      RosContext ros = bench.context(bench.network().join(new NodeName("/robot1", "belay")));
      List<Message> changes = listen(bench, "/robot1/behavior_tree_log");

      try (Monitor monitor = Monitor.builder().ros(ros).publishTreeLog().start()) {
        Tree tree = bench.tree(Trees.inverter(Trees.alwaysFailure().named("never")));
        bench.clock().advance(ofSeconds(2));
        monitor.watch(tree);
        tree.tick();
      }
      bench.clock().advance(ofSeconds(1));

      assertThat(changes)
          .extracting(
              each ->
                  each.getString("node_name")
                      + " "
                      + each.getString("previous_status")
                      + " "
                      + each.getString("current_status"))
          .containsExactly(
              "Inverter IDLE RUNNING",
              "never IDLE FAILURE",
              "never FAILURE IDLE",
              "Inverter RUNNING SUCCESS",
              "Inverter SUCCESS IDLE");
      assertThat(changes.get(1).getInt("timestamp.sec")).isEqualTo(3);
      assertThat(changes.get(1).asMap().get("uid")).isEqualTo(distro == Distro.HUMBLE ? null : 2);
    }
  }
}
