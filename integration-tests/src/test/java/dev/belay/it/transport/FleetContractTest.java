package dev.belay.it.transport;

import dev.belay.mission.BelayNode;
import dev.belay.mission.Fleet;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A robot's share of its fleet's transport is a whole transport. */
final class FleetContractTest extends InMemoryContractTest {
  private final List<Fleet> fleets = new ArrayList<>();

  @Override
  Transport open(TransportOptions options) {
    Fleet fleet =
        BelayNode.builder("unused")
            .transport(super.open(options))
            .interfaces(options.interfaces())
            .startFleet();
    fleets.add(fleet);
    return fleet.add(options.node().namespace()).ros().transport();
  }

  @AfterEach
  void closeFleets() {
    fleets.forEach(Fleet::close);
  }
}
