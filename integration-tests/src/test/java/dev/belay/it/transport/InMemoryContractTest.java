package dev.belay.it.transport;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import java.util.function.BooleanSupplier;

class InMemoryContractTest extends TransportContract {
  private final ManualClock clock = new ManualClock();
  private final InMemoryNetwork network = new InMemoryNetwork(clock);

  @Override
  Transport open(TransportOptions options) {
    return network.join(options.node());
  }

  @Override
  void await(String what, BooleanSupplier condition) {
    // In steps, since a condition may itself send.
    while (!condition.getAsBoolean()) {
      assertThat(clock.elapsed()).as("the time until " + what).isLessThan(Await.LIMIT);
      clock.advance(ofMillis(1));
    }
  }
}
