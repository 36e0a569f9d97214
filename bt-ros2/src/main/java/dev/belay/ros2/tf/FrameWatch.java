package dev.belay.ros2.tf;

import dev.belay.core.NodeConfig;
import dev.belay.ros2.endpoint.Ticks;
import dev.belay.ros2.endpoint.Waker;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Wakes a tree when a frame that it looked up in its last tick moves. */
final class FrameWatch implements TransformBuffer.Interest {
  private final Ticks ticks;
  private final Waker waker;
  private final Set<String> frames = ConcurrentHashMap.newKeySet();
  private volatile long lastRead = Ticks.NEVER;

  FrameWatch(NodeConfig config) {
    ticks = Ticks.of(config);
    waker = Waker.of(config);
  }

  @Override
  public void read(String frame) {
    if (lastRead != ticks.number()) {
      frames.clear();
      lastRead = ticks.number();
    }
    frames.add(frame);
  }

  @Override
  public void moved(String frame) {
    if (ticks.isRecent(lastRead) && frames.contains(frame)) {
      waker.wake();
    }
  }
}
