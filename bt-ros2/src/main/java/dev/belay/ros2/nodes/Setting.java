package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import java.util.Optional;

/** {@link RosPorts#setting} for a port that is read in every tick. A literal is looked up once. */
final class Setting<T> {
  private final NodeConfig config;
  private final Input<T> port;
  private final boolean isKey;
  private Optional<T> value = Optional.empty();
  private boolean isFixed;

  Setting(NodeConfig config, Input<T> port) {
    this.config = config;
    this.port = port;
    this.isKey = RosPorts.isKey(config, port);
  }

  Optional<T> get() {
    if (!isFixed) {
      value = RosPorts.setting(config, port);
      isFixed = !isKey;
    }
    return value;
  }
}
