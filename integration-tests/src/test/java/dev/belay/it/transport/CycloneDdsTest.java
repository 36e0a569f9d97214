package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.FastDds;
import dev.belay.it.support.TreeXml;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Actions between Belay and a C program on Cyclone DDS, judged by what that program prints. */
final class CycloneDdsTest {
  private static final ActionType<Message, Message, Message> DRIVE =
      ActionType.dynamic("peer_msgs/action/Drive");
  private static final Interfaces INTERFACES =
      Interfaces.bundled(Distro.JAZZY)
          .withPackage("peer_msgs", CyclonePeer.SOURCES.resolve("peer_msgs"));
  private static final ActionLayout LAYOUT = INTERFACES.action(DRIVE.name());

  private static CyclonePeer cyclone;

  private final Reach.Isolated reach = Reach.Isolated.fresh();
  private final RosContext ros = context();

  @BeforeAll
  static void build(@TempDir Path folder) {
    cyclone = new CyclonePeer(folder);
  }

  @AfterEach
  void close() {
    assertThat(ros.shutDown()).as("goals in doubt").isEmpty();
  }

  private RosContext context() {
    return RosContext.builder(FastDds.open("belay", reach, INTERFACES), INTERFACES)
        .stopTimeout(Await.LIMIT)
        .build();
  }

  private Tree tree(String xml) {
    return tree(xml, ros);
  }

  private static Tree tree(String xml, RosContext ros) {
    NodeRegistry registry = RosNodes.register(new NodeRegistry(), INTERFACES);
    return new TreeLoader(registry)
        .strict()
        .loadText(
            TreeXml.document("Main", xml),
            TreeOptions.builder().service(RosContext.class, ros).build());
  }

  private static String drive(String ports) {
    return "<RosAction action_name='/drive' type='peer_msgs/action/Drive' discovery_timeout='60000' server_timeout='60000' "
        + ports
        + "/>";
  }

  @Test
  void aGoalArrivesWithItsValuesAndFeedbackAndResultComeBack() {
    try (ChildProcess server = cyclone.start(reach, "server");
        Tree tree =
            tree(
                drive(
                    "goal.frame='map' goal.x='3.5' goal.y='-4' goal.steps='25' feedback.x='{half}' result='{result}'"))) {
      assertThat(tree.run()).as(server::output).isEqualTo(Status.SUCCESS);

      server.await("goal 0 frame=map x=3.5 y=-4 steps=25$");
      server.await("end 0 SUCCEEDED");
      assertThat(tree.blackboard().get("half")).contains(1.75);
      assertThat(tree.blackboard().get("result"))
          .contains(
              LAYOUT
                  .result()
                  .defaults()
                  .with("summary", "arrived")
                  .with("position", List.of(3.5, -4.0)));
      assertThat(server.output()).doesNotContain("cancel");
    }
  }

  @Test
  void aParallelThatEndsEarlyCancelsItsGoalsInOrder() {
    String xml =
        "<Parallel success_count='1'>"
            + drive("goal.frame='first' goal.steps='-1' feedback.step='{a}'")
            + drive("goal.frame='second' goal.steps='-1' feedback.step='{b}'")
            + "<Precondition if='a > 0 &amp;&amp; b > 0' else='RUNNING'><AlwaysSuccess/></Precondition>"
            + "</Parallel>";
    try (ChildProcess server = cyclone.start(reach, "server");
        Tree tree = tree("<Sequence><Script code='a := 0; b := 0'/>" + xml + "</Sequence>")) {
      assertThat(tree.run()).as(server::output).isEqualTo(Status.SUCCESS);

      server.await("goal 0 frame=first");
      server.await("end 0 CANCELED");
      server.await("end 1 CANCELED");
      assertThat(server.lines())
          .filteredOn(line -> line.startsWith("cancel"))
          .startsWith("cancel 0 stamp=0.0", "cancel 1 stamp=0.0");
      assertThat(ros.awaitStops()).isEmpty();
    }
  }

  @Test
  void theFirstRequestOfANewClientIsAnswered() {
    try (ChildProcess server = cyclone.start(reach, "server")) {
      for (int i = 0; i < 5; i++) {
        try (ServiceClient client =
            ros.transport().client("/drive/_action/send_goal", LAYOUT.sendGoal())) {
          Await.until("the server is listed", () -> !client.peers().isEmpty());
          CompletableFuture<Message> answer = new CompletableFuture<>();
          client.call(
              LAYOUT.sendGoal().request().defaults().with("goal_id.uuid[0]", i + 1),
              (peer, reply) -> answer.complete(reply));
          server.await("goal " + i);
          Await.until("the reply has come", answer::isDone);
        }
      }
    }
  }

  @Test
  void aServerThatDeletesItsEndpointsIsGoneAndComesBackOnce() {
    try (ChildProcess server = cyclone.start(reach, "reconfigured");
        ServiceClient client =
            ros.transport().client("/drive/_action/send_goal", LAYOUT.sendGoal());
        Endpoint status =
            ros.transport()
                .subscribe(
                    "/drive/_action/status",
                    INTERFACES.message("action_msgs/msg/GoalStatusArray"),
                    Qos.LATCHED,
                    (peer, message) -> {})) {
      Await.until(
          "the server is listed", () -> !client.peers().isEmpty() && !status.peers().isEmpty());

      server.send("");
      Await.until("it has gone", () -> client.peers().isEmpty() && status.peers().isEmpty());
      server.send("");
      Await.until("it is back", () -> !client.peers().isEmpty());

      assertThat(client.hasTwinServers()).isFalse();
    }
  }

  @Test
  void aNewSubscriptionGetsNoMessageThatADeadSubscriberLeftUnacknowledged() {
    try (ChildProcess server = cyclone.start(reach, "server");
        ChildProcess listener = cyclone.start(reach, "listener")) {
      RosContext early = context();
      try (Tree first = tree(drive("goal.steps='-1'"), early)) {
        Await.until(
            "the listener is matched",
            () -> first.tick() == Status.RUNNING && listener.output().contains("feedback"));
        listener.signal("KILL");
        listener.awaitExit();
      }
      try (Tree unheard = tree(drive("goal.x='2' goal.steps='3'"), early)) {
        assertThat(unheard.run()).isEqualTo(Status.SUCCESS);
      }
      assertThat(early.shutDown()).isEmpty();

      var heard = new CompletableFuture<Message>();
      try (Endpoint feedback =
              ros.transport()
                  .subscribe(
                      "/drive/_action/feedback",
                      LAYOUT.feedbackMessage(),
                      new Qos(true, false, 10),
                      (peer, message) -> heard.complete(message));
          Tree later = tree(drive("goal.x='8' goal.steps='-1'"))) {
        Await.until("the publisher is matched", () -> !feedback.peers().isEmpty());
        Await.until("feedback comes", () -> later.tick() == Status.RUNNING && heard.isDone());

        assertThat(heard.join().getDouble("feedback.x")).as(server::output).isEqualTo(4);
      }
    }
  }

  private CompletableFuture<ServerGoal<Message, Message, Message>> serve() {
    CompletableFuture<ServerGoal<Message, Message, Message>> started = new CompletableFuture<>();
    ros.actionServer(DRIVE, "/drive", started::complete);
    return started;
  }

  private static void giveFeedback(
      ServerGoal<Message, Message, Message> goal, ChildProcess client) {
    Await.until(
        "the client has heard feedback",
        () -> {
          goal.publishFeedback(LAYOUT.feedback().defaults().with("step", 1).with("x", 0.5));
          return client.lines().contains("feedback step=1 x=0.5");
        });
  }

  @Test
  void belayServesACycloneClient() {
    var started = serve();
    try (ChildProcess client = cyclone.start(reach, "client", "3")) {
      client.await("reply 41 accepted=1");
      var goal = started.join();
      assertThat(goal.goal().asMap())
          .isEqualTo(Map.of("frame", "odom", "x", -1.5, "y", 2.25, "steps", 3));
      giveFeedback(goal, client);

      goal.succeed(
          LAYOUT.result().defaults().with("summary", "done").with("position", List.of(1.5, 2.0)));

      client.await("reply 42 status=4 summary=done 1.5 2$");
      client.await("status 4");
    }
  }

  @Test
  void aCycloneClientCancelsBelaysGoal() {
    var started = serve();
    try (ChildProcess client = cyclone.start(reach, "client", "-1")) {
      client.await("reply 41 accepted=1");
      var goal = started.join();
      giveFeedback(goal, client);

      client.await("reply 43 code=0 goals=1");
      assertThat(goal.state()).isEqualTo(GoalState.CANCELING);
      goal.canceled(LAYOUT.result().defaults().with("summary", "halted"));

      client.await("reply 42 status=5 summary=halted$");
    }
  }
}
