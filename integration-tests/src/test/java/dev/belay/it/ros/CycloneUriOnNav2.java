package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.NetworkNamespace;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A server on another host, which only a {@code CYCLONEDDS_URI} makes reachable. */
class CycloneUriOnNav2 extends OnNav2 {
  private static final String URI =
      "CYCLONEDDS_URI=<General><AllowMulticast>false</AllowMulticast></General><Discovery>"
          + "<ParticipantIndex>auto</ParticipantIndex><Ports><Base>9400</Base></Ports>"
          + ("<Peers><Peer address='" + NetworkNamespace.ADDRESS + "'/></Peers></Discovery>");

  @Override
  void prepare() {}

  @Test
  void itIsReachedWithNoFlagByBelayAndItsGuardian() {
    assumeTrue(
        Belay.TRANSPORT.equals("rcl") && rmw.equals("rmw_cyclonedds_cpp"),
        "it is for rcl on Cyclone");
    ChildProcess server =
        robot
            .host()
            .start(
                "behavior_server",
                "env",
                URI,
                SourcedRos.require("lib/nav2_behaviors/behavior_server"),
                "--ros-args",
                "--params-file",
                BaseProgram.SOURCES.resolve("nav2.yaml"));
    Path tree =
        robot.tree(
            Trees.sequence(
                transition(1, 30_000), transition(3, 30_000), "<Wait wait_duration='600'/>"));

    ChildProcess belay = onLaptop("run", tree);
    belay.await("using the rcl transport, since .* CYCLONEDDS_URI");
    server.await("Running wait");
    assertThat(
            onLaptop("run", robot.tree(transition(4, 3_000)), "--transport", "fastdds")
                .expectExit(1))
        .contains("SERVER_UNAVAILABLE");
    belay.signal("KILL");

    server.await("Canceling wait");
    ChildProcess guard = onLaptop("guard");
    guard.await("using the rcl transport");
    guard.await("^Guarding");
  }

  private static String transition(int id, int patience) {
    return "<RosService type='lifecycle_msgs/srv/ChangeState' service_name='behavior_server/change_state'"
        + " request.transition.id='%d' discovery_timeout='%d' server_timeout='30000'/>"
            .formatted(id, patience);
  }

  private ChildProcess onLaptop(Object... arguments) {
    return robot.host().startOnLaptop("belay", "env", URI, Belay.LAUNCHER, List.of(arguments));
  }
}
