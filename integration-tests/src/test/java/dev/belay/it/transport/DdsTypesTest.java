package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.it.support.Await;
import dev.belay.it.support.FastDds;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Type hashes and the graph, on the embedded transport. With Humble's layouts it announces none.
 */
class DdsTypesTest {
  private static final Interfaces HUMBLE = Interfaces.bundled(Distro.HUMBLE);
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);
  private static final String RANGE = "sensor_msgs/msg/Range";
  private static final String TEXT = "std_msgs/msg/String";

  private final Reach reach = Reach.Isolated.fresh();
  private final List<Transport> opened = new ArrayList<>();

  private Transport open(Interfaces interfaces) {
    opened.add(FastDds.open("node" + opened.size(), reach, interfaces));
    return opened.get(opened.size() - 1);
  }

  private static Interfaces other(Distro distro) {
    return distro == Distro.HUMBLE ? JAZZY : HUMBLE;
  }

  @AfterEach
  void close() {
    opened.forEach(Transport::close);
  }

  @ParameterizedTest
  @EnumSource(names = {"HUMBLE", "JAZZY"})
  void nothingPassesInAnotherLayoutNotEvenWhatIsLatched(Distro own) {
    Interfaces ours = Interfaces.bundled(own);
    Transport near = open(ours);
    Transport far = open(other(own));
    Queue<Message> heard = new ConcurrentLinkedQueue<>();
    Publisher ranges = near.publisher("/range", ours.message(RANGE), Qos.LATCHED);
    ranges.publish(ours.message(RANGE).defaults());

    Endpoint subscription =
        far.subscribe("/range", other(own).message(RANGE), Qos.LATCHED, (peer, m) -> heard.add(m));
    Await.until(
        "both know",
        () -> ranges.typeMismatch().isPresent() && subscription.typeMismatch().isPresent());

    assertThat(subscription.typeMismatch().orElseThrow()).contains("--distro " + own.id());
    assertThatThrownBy(() -> ranges.publish(ours.message(RANGE).defaults()))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("--distro " + other(own).distro().id());
    near.publisher("/text", ours.message(TEXT), Qos.LATCHED).publish(ours.message(TEXT).defaults());
    far.subscribe("/text", other(own).message(TEXT), Qos.LATCHED, (peer, m) -> heard.add(m));
    Await.until("a type that both have the same has passed", () -> !heard.isEmpty());
    assertThat(heard).extracting(message -> message.layout().name()).containsExactly(TEXT);

    subscription.close();
    Await.until("the publisher is usable again", () -> ranges.typeMismatch().isEmpty());
  }

  @Test
  void aClientSeesAServerOfAnotherType() {
    open(JAZZY).serve("/go", JAZZY.service("std_srvs/srv/SetBool"), (request, reply) -> {});
    ServiceClient client = open(JAZZY).client("/go", JAZZY.service("std_srvs/srv/Trigger"));

    Await.until("it has seen the server", () -> client.typeMismatch().isPresent());

    assertThat(client.typeMismatch())
        .contains("the server of /go has the type std_srvs/srv/SetBool, not std_srvs/srv/Trigger");
  }

  @ParameterizedTest
  @CsvSource({"JAZZY, JAZZY", "HUMBLE,", "JAZZY HUMBLE,", "'',"})
  void onlyHashesThatAllFitProveADistribution(String peers, Distro proven) {
    List<Distro> distros =
        Stream.of(peers.split(" ", -1)).flatMap(name -> Distro.find(name).stream()).toList();
    distros.forEach(distro -> open(Interfaces.bundled(distro)));
    RosGraph graph = open(JAZZY).graph();
    Await.until("every peer is seen", () -> graph.announcements().size() == distros.size());

    assertThat(new Survey(graph.announcements()).provenDistro())
        .isEqualTo(Optional.ofNullable(proven));
  }

  @ParameterizedTest
  @EnumSource(names = {"JAZZY", "KILTED", "LYRICAL"})
  void nav2sServersProveTheirDistribution(Distro distro) {
    Interfaces theirs = Interfaces.bundled(distro);
    Transport robot = open(theirs);
    robot.serve(
        "/go/_action/send_goal",
        theirs.action("nav2_msgs/NavigateThroughPoses").sendGoal(),
        (request, reply) -> {});
    robot.serve(
        "/follow/_action/send_goal",
        theirs.action("nav2_msgs/FollowPath").sendGoal(),
        (request, reply) -> {});
    RosGraph graph = open(JAZZY).graph();
    Await.until(
        "both are seen",
        () ->
            graph.announcements().stream()
                    .filter(a -> a.type().endsWith("_SendGoal_Request"))
                    .count()
                == 2);

    assertThat(new Survey(graph.announcements()).provenDistro()).contains(distro);
  }

  @Test
  void aLaterDistributionsNav2ProvesNone() {
    var jazzys = "rmw_dds_common/msg/ParticipantEntitiesInfo";
    Peer peer = new Peer("robot");
    var survey =
        new Survey(
            List.of(
                new Announcement(
                    peer,
                    Announcement.Role.PUBLISHER,
                    "ros_discovery_info",
                    jazzys,
                    Optional.of(JAZZY.typeHash(jazzys))),
                new Announcement(
                    peer,
                    Announcement.Role.SERVER,
                    "/spin/_action/send_goal",
                    "nav2_msgs/action/Spin_SendGoal_Request",
                    Optional.of("RIHS01_other"))));

    assertThat(survey.provenDistro()).isEmpty();
  }

  @Test
  void aServerOfALifecycleNodeIsUsedOnlyWhileThatIsActive() {
    try (RosContext robot = RosContext.builder(open(JAZZY), JAZZY).build();
        RosContext belay = RosContext.builder(open(JAZZY), JAZZY).build()) {
      SimulatedRobot simulated = SimulatedRobot.start(robot);
      simulated.setFault(Fault.INACTIVE, true);
      var spin = belay.actionClient(Spin.TYPE, "spin");

      Await.until(
          "it is seen to be inactive",
          () -> spin.readiness().equals(new Readiness.Inactive("its node /node0 is inactive")));
      simulated.setFault(Fault.INACTIVE, false);
      Await.until("it is seen to be active", spin::isAvailable);
      simulated.setFault(Fault.INACTIVE, true);
      Await.until("it is seen to be inactive again", () -> !spin.isAvailable());
    }
  }
}
