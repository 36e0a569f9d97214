package dev.belay.ros2.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.Transport;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UnplacedServerTest {
  private long now;

  @Test
  void aServerWhoseNodeIsNeverToldIsUsedAfterAWhile() {
    RosGraph silent =
        new RosGraph() {
          @Override
          public List<Announcement> announcements() {
            return List.of();
          }

          @Override
          public Host hostOf(Peer server, String service) {
            return new Host.Unknown();
          }
        };
    var transport =
        (Transport)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Transport.class},
                (self, method, arguments) -> silent);
    var lifecycles = new Lifecycles(transport, Interfaces.bundled(Distro.JAZZY), () -> now);
    Set<Peer> planner = Set.of(new Peer("planner"));

    assertThat(lifecycles.of("/plan", planner)).isInstanceOf(Lifecycles.Activity.Inactive.class);
    now = 3_000_000_000L;
    assertThat(lifecycles.of("/plan", planner)).isEqualTo(new Lifecycles.Activity.Unmanaged());
    assertThat(lifecycles.of("/plan", Set.of(new Peer("restarted"))))
        .isInstanceOf(Lifecycles.Activity.Inactive.class);
  }
}
