package dev.belay.transport.rcl;

import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.util.Optional;

/** The transport named {@code rcl}. */
public final class RclProvider implements TransportProvider {
  /** For {@link java.util.ServiceLoader}. */
  public RclProvider() {}

  @Override
  public String name() {
    return "rcl";
  }

  @Override
  public Optional<String> whyUnavailable() {
    return NativeLibrary.whyUnavailable();
  }

  @Override
  public Transport open(TransportOptions options) {
    return Rcl.open(name(), options, (context, node) -> () -> {});
  }
}
