package dev.belay.it.transport;

import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The contract on the provider that {@code -Dbelay.transport=NAME} names. */
@EnabledIfSystemProperty(named = "belay.transport", matches = ".+")
final class ProviderContractTest extends TransportContract {
  @Override
  Transport open(TransportOptions options) {
    return TransportProvider.named(System.getProperty("belay.transport")).open(options);
  }
}
