package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PresenceTest {
  private final Presence presence = new Presence(Duration.ofNanos(100));

  @Test
  void announcesAnArrivalAndAReplacementOnce() {
    assertThat(presence.observe(Set.of(), 0)).isFalse();
    assertThat(presence.observe(Set.of("a"), 1)).isTrue();
    assertThat(presence.observe(Set.of("a"), 2)).isFalse();
    assertThat(presence.observe(Set.of("b"), 3)).isTrue();
  }

  @Test
  void aShortGapIsNoLossButItsEndIsAnnounced() {
    presence.observe(Set.of("a"), 0);

    assertThat(presence.observe(Set.of(), 1_000)).isFalse();
    assertThat(presence.observe(Set.of(), 1_099)).isFalse();
    assertThat(presence.present()).isTrue();
    assertThat(presence.observe(Set.of("a"), 1_200)).isTrue();
  }

  @Test
  void aLongGapIsALoss() {
    presence.observe(Set.of("a"), 0);
    presence.observe(Set.of(), 1_000);

    assertThat(presence.observe(Set.of(), 1_100)).isTrue();
    assertThat(presence.present()).isFalse();
    assertThat(presence.observe(Set.of(), 2_000)).isFalse();
  }
}
