package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;

/** A way to end the node named {@code drive}, in a race with the cue "halt". */
enum Ending {
  PARALLEL,
  SIGINT,
  KILL;

  /** Returns when Belay said that the goal had stopped, or when its guardian exited. */
  Instant end(Belay belay, Base base) {
    if (this == KILL) {
      return belay.kill().join();
    }
    if (this == SIGINT) {
      belay.process().signal("INT");
    } else {
      base.command("cue halt");
    }
    assertThat(belay.expectExit(this == SIGINT ? 130 : 0))
        .containsPattern("drive: .*stop confirmed");
    return belay.stopConfirmed().orElseThrow();
  }
}
