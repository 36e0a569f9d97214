package com.example.sprayer;

import dev.belay.core.NodePlugin;
import dev.belay.core.NodeRegistry;

/** What {@code belay run --plugin sprayer.jar} finds, through {@code META-INF/services}. */
public final class SprayerNodes implements NodePlugin {
  @Override
  public void register(NodeRegistry registry) {
    registry.register(SprayNode.TYPE);
  }
}
