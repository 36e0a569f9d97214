package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.TypeCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RclGraphTest implements Directory {
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);
  private static final ServiceLayout SPIN = JAZZY.action("nav2_msgs/action/Spin").sendGoal();
  private static final String GOALS = "/spin/_action/send_goal";
  private static final String REQUEST = "nav2_msgs::action::dds_::Spin_SendGoal_Request_";

  private final List<String> topics = new ArrayList<>();
  private final List<String> services = new ArrayList<>(List.of(GOALS));
  private final Map<String, List<End>> ends = new HashMap<>();

  @Override
  public List<String> names(boolean ofServices) {
    return ofServices ? services : topics;
  }

  @Override
  public List<End> ends(String topic, boolean raw, boolean writers) {
    assertThat(raw).isEqualTo(!topic.startsWith("/"));
    return ends.getOrDefault((writers ? "writer " : "reader ") + topic, List.of());
  }

  private void add(
      String where, String gid, String namespace, String node, String type, String hash) {
    ends.computeIfAbsent(where, key -> new ArrayList<>())
        .add(
            End.of(
                List.of(
                    gid.substring(0, 1).repeat(31) + gid.charAt(1),
                    namespace,
                    node,
                    type,
                    hash,
                    "1")));
  }

  private void addServer(String gid, String namespace, String hash) {
    add("reader rq" + GOALS + "Request", gid, namespace, "behaviors", REQUEST, hash);
  }

  private RclGraph graph(String rmw) {
    return new RclGraph(this, new Middleware(rmw, true), NodeName.of("belay"), "");
  }

  private OtherEnd look(int matched) {
    return new OtherEnd.Facing(GOALS, Announcement.Role.SERVER, SPIN.request(), SPIN.response())
        .look(graph("rmw_cyclonedds_cpp"), new TypeCheck(JAZZY), matched);
  }

  @Test
  void announcesTheOtherNodesEndsUnderTheirRosNames() {
    topics.add("/odom");
    add("writer /odom", "a1", "/", "base", "nav_msgs/msg/Odometry", "");
    add("reader /odom", "b1", "/", "belay", "nav_msgs/msg/Odometry", "");
    addServer("c1", "/", "RIHS01_ab");

    assertThat(graph("rmw_fastrtps_cpp").announcements())
        .containsExactly(
            new Announcement(
                Peer.ANONYMOUS,
                Announcement.Role.PUBLISHER,
                "/odom",
                "nav_msgs/msg/Odometry",
                Optional.empty()),
            new Announcement(
                Peer.ANONYMOUS,
                Announcement.Role.SERVER,
                GOALS,
                SPIN.request().name(),
                Optional.of("RIHS01_ab")));
    assertThat(graph("rmw_zenoh_cpp").announcements())
        .extracting(Announcement::name)
        .containsExactly("/odom");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rmw_fastrtps_cpp", "rmw_zenoh_cpp"})
  void findsTheLifecycleNodeOfAnAction(String rmw) {
    assertThat(graph(rmw).hostOf(Peer.ANONYMOUS, GOALS)).isEqualTo(new RosGraph.Host.Plain());
    services.add("/r1/behaviors/get_state");
    addServer("a1", "_NODE_NAMESPACE_UNKNOWN_", "");
    assertThat(graph(rmw).hostOf(Peer.ANONYMOUS, GOALS)).isEqualTo(new RosGraph.Host.Unknown());

    ends.clear();
    addServer("a1", "/r1", "");
    add("writer /spin/_action/status", "a2", "/r1", "behaviors", "any", "");

    assertThat(graph(rmw).hostOf(Peer.ANONYMOUS, GOALS))
        .isEqualTo(new RosGraph.Host.Lifecycle("/r1/behaviors"));
  }

  @Test
  void aServerCountsOnceItIsMatchedAndItsSuccessorIsAChange() {
    addServer("a1", "/", SPIN.request().typeHash());
    assertThat(look(0).remotes()).isEmpty();
    OtherEnd first = look(1);

    ends.clear();
    addServer("b1", "/", SPIN.request().typeHash());

    assertThat(first.mismatch()).isEmpty();
    assertThat(first.remotes()).isNotEmpty().isNotEqualTo(look(1).remotes());
  }

  @Test
  void oneServerInAnotherLayoutBarsAll() {
    addServer("a1", "/", SPIN.request().typeHash());
    addServer("b1", "/", "RIHS01_ab");

    assertThat(look(1).barred()).isTrue();
    assertThat(look(1).remotes()).isEmpty();
    assertThat(look(1).mismatch().orElseThrow()).contains("the server of /spin has another layout");
  }

  @Test
  void onlyTwoServersOfOneProcessAreTwins() {
    addServer("a1", "/", "");
    addServer("b1", "/", "");
    assertThat(look(1).hasTwins()).isFalse();

    addServer("a2", "/", "");

    assertThat(look(1).hasTwins()).isTrue();
  }
}
