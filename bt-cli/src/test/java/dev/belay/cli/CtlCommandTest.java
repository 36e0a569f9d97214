package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.mission.BelayNode;
import dev.belay.mission.TreeServer;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code belay ctl} against servers in this JVM, over DDS. Signals are in {@code CtlIT}. */
class CtlCommandTest {
  private final Reach.Isolated reach = Reach.Isolated.fresh();
  private final Deque<BelayNode> opened = new ArrayDeque<>();
  @TempDir Path folder;

  @AfterEach
  void close() {
    opened.forEach(BelayNode::close);
  }

  /** With Humble's layouts, of which the command is told nothing. */
  private BelayNode open(String namespace) {
    opened.push(
        BelayNode.builder("belay")
            .name(new NodeName(namespace, "belay"))
            .interfaces(Interfaces.bundled(Distro.HUMBLE))
            .reach(reach)
            .withoutGuardian()
            .leftovers(LeftoverStore.NONE)
            .start());
    return opened.peek();
  }

  private BelayNode serve(String namespace, Path file) {
    BelayNode node = open(namespace);
    TreeServer.builder(node, () -> node.loader().read(file)).start();
    return node;
  }

  private Outcome ctl(Object... words) {
    return Outcome.of(
        Stream.concat(Stream.of("ctl", "--reach", "isolated=" + reach.key()), Stream.of(words))
            .toArray());
  }

  /** By its name, which spares the search for others. */
  private Outcome ask(Object... words) {
    return ctl(
        Stream.concat(Stream.of(words), Stream.of("--node", "belay", "--discovery-timeout", 60_000))
            .toArray());
  }

  @Test
  void itNeverGuessesBetweenTwoBelays() throws IOException {
    Outcome none = ctl("status", "--discovery-timeout", 0);
    assertThat(none.status()).isEqualTo(1);
    assertThat(none.err()).contains("found no Belay", "ROS_DOMAIN_ID");

    serve("/robot1", Outcome.tree(folder.resolve("Patrol.xml"), "<AlwaysSuccess/>"));
    open("/robot2").start(Outcome.tree(folder.resolve("Rest.xml"), "<Sleep msec='600000'/>"));

    ctl("pause").refused("/robot1/belay, /robot2/belay", "--node");
    assertThat(ctl("list").succeeded().out()).isEqualTo("Patrol\n");
    assertThat(ctl("status", "--node", "/robot2/belay").succeeded().out())
        .contains("Rest (1) RUNNING: Sleep");
    assertThat(ctl("cancel", "--node", "/robot2/belay").err()).contains("serves no trees");
  }

  @Test
  void aPayloadComesBackAsTextAndABrokenEditIsRefused() throws IOException {
    Path tree = Outcome.tree(folder.resolve("Echo.xml"), "<Script code='result := payload.item'/>");
    serve("/", tree);
    Path order = Files.writeString(folder.resolve("order.yaml"), "item: \"\\e[2J\\nb\"");
    Outcome.tree(tree, "<AlwaysSucess/>");

    ask("reload").refused("the old trees stay in service", tree + ":3: error");
    assertThat(ask("start", "Echo", "--payload-file", order, "-q").succeeded().out())
        .isEqualTo("\\x1b[2J\\nb\n");
  }

  @Test
  void aWatchEndsWhenNothingReadsIt() throws IOException {
    serve("/", Outcome.tree(folder.resolve("Patrol.xml"), "<AlwaysSuccess/>"));
    var closed = new PrintWriter(new StringWriter());
    closed.close();
    List<String> words =
        List.of("ctl", "watch", "--node", "belay", "--reach", "isolated=" + reach.key());
    assertThat(Belay.execute(words, Map.of(), closed, new PrintWriter(new StringWriter())))
        .isZero();
  }

  @Test
  void aGoalInDoubtIsShownUntilItIsReleased() throws Exception {
    BlockingQueue<ServerGoal<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result>> goals =
        new LinkedBlockingQueue<>();
    RosContext robot = open("/robot").ros();
    robot.actionServer(Fibonacci.TYPE, "/count", goals::add);
    serve(
        "/",
        Outcome.tree(
            folder.resolve("Count.xml"),
            "<RosAction action_name='count' type='example_interfaces/action/Fibonacci' stop_timeout='1'/>"));
    var mission =
        robot
            .actionClient(ExecuteTree.TYPE, "/bt_execution")
            .asyncSendGoal(new ExecuteTree.Goal("Count", ""));
    String id = goals.take().id().toString().substring(0, 8);

    ask("cancel", id).refused("give that of Count (" + mission.id().toString().substring(0, 8));
    Outcome cancel = ask("cancel");
    assertThat(cancel.status()).isEqualTo(3);
    assertThat(cancel.out()).contains("IN_DOUBT", "goal " + id);
    assertThat(ask("status").status()).isEqualTo(3);

    ask("release", id).succeeded();
    assertThat(ask("status").succeeded().out()).contains("CANCELED", "no mission is running");
  }
}
