package dev.belay.sim.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.std_msgs.Float64;
import dev.belay.interfaces.std_srvs.SetBool;
import dev.belay.msg.Distro;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The bench's services, publishers and subscribers. */
class ScriptedPeersTest {
  private static final String CALL =
      "<RosService service_name='lamp' type='std_srvs/srv/SetBool' request.data='true' error='{e}'/>";
  private static final String READ =
      "<RosReadTopic topic_name='level' type='std_msgs/msg/Float64' message.data='{x}' error='{e}' %s/>";

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  ScriptedPeersTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
  }

  private Object errorOf(String xml) {
    Tree tree = bench.tree(xml);
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
    return tree.blackboard().get("e").orElseThrow();
  }

  @Test
  void aServiceAnswersAsItIsTold() {
    var lamp = bench.service(SetBool.TYPE, "lamp");
    assertThat(errorOf(CALL)).isEqualTo("UNSUCCESSFUL");

    lamp.respond(new SetBool.Response(true, "")).delayReplies(Duration.ofSeconds(2)).dropReplies(1);
    assertThat(errorOf(CALL)).isEqualTo("RESPONSE_TIMEOUT");
    Duration before = bench.clock().elapsed();
    assertThat(bench.run(bench.tree(CALL))).isEqualTo(Status.SUCCESS);

    assertThat(bench.clock().elapsed().minus(before).toMillis()).isBetween(2000L, 2100L);
    assertThat(lamp.requests()).hasSize(3).containsOnly(new SetBool.Request(true));
  }

  @Test
  void aServiceCanLeaveInMidCall() {
    var lamp = bench.service(SetBool.TYPE, "lamp").delayReplies(Duration.ofSeconds(2));
    bench.clock().after(Duration.ofSeconds(1), lamp::close);
    assertThat(errorOf(CALL)).isEqualTo("SERVER_LOST");
  }

  @Test
  void whatAServicesFunctionThrowsFailsTheTest() {
    bench
        .service(SetBool.TYPE, "lamp")
        .respondWith(
            request -> {
              throw new AssertionError("wrong request");
            });
    assertThatThrownBy(() -> bench.run(bench.tree(CALL))).hasMessageContaining("wrong request");
  }

  @Test
  void aPublisherRepeatsUntilItFallsSilent() {
    var level = bench.publisher(Float64.TYPE, "level");
    level.publishEvery(Duration.ofMillis(100), () -> new Float64(-1));
    level.publishEvery(
        Duration.ofSeconds(1), () -> new Float64(bench.clock().elapsed().toSeconds()));
    bench.clock().after(Duration.ofMillis(3500), level::fallSilent);
    Tree tree =
        bench.tree(
            "<KeepRunningUntilFailure>"
                + READ.formatted("max_age='1500'")
                + "</KeepRunningUntilFailure>");

    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().snapshot()).containsEntry("x", 3.0).containsEntry("e", "STALE");
    assertThat(bench.clock().elapsed().toMillis()).isBetween(4500L, 4600L);
  }

  @Test
  void aLatchedMessageReachesALaterTree() {
    bench.publisher(Float64.TYPE, "level", Qos.LATCHED).publish(new Float64(7));
    Tree tree = bench.tree(READ.formatted("durability='transient_local'"));
    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("x")).contains(7.0);
  }

  @Test
  void aSubscriberHasEveryMessageOfABurstInTheLastTick() {
    var level = bench.subscriber(Float64.TYPE, "level");
    String publish =
        "<RosPublish topic_name='level' type='std_msgs/msg/Float64' message='{x}' min_subscribers='1'/>";

    assertThat(bench.run(bench.tree("<ForEach items='1;2;3' item='{x}'>" + publish + "</ForEach>")))
        .isEqualTo(Status.SUCCESS);

    bench.clock().advance(Duration.ofMillis(1));
    assertThat(level.messages()).extracting(Float64::data).containsExactly(1.0, 2.0, 3.0);
  }
}
