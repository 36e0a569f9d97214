package dev.belay.ros2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.internal.ThreadScheduler;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RehearsalTest {
  /** A failure in the background is only logged, so this is what notices one. */
  @ParameterizedTest
  @EnumSource(Distro.class)
  void everyMakeBelieveGoalIsSentAndCancelled(Distro distro) {
    try (ThreadScheduler scheduler = new ThreadScheduler()) {
      assertThat(Rehearsal.run(Interfaces.bundled(distro), scheduler)).isEqualTo(600);
    }
  }
}
