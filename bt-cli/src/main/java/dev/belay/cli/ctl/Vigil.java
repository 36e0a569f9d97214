package dev.belay.cli.ctl;

import dev.belay.core.time.SteadyClock;
import dev.belay.mission.operator.RemoteBelay;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Waits while another Belay works, and reports when its messages stop or come again. */
final class Vigil {
  private static final long POLL_NANOS = 200_000_000;

  private Vigil() {}

  /** Returns true when the event is done, or false if the other Belay exits first. */
  static boolean until(
      CompletableFuture<?> event, RemoteBelay belay, SteadyClock clock, Consumer<String> lines) {
    RemoteBelay.Presence known = RemoteBelay.Presence.HEARD;
    while (!clock.await(event, clock.nanos() + POLL_NANOS)) {
      if (known == RemoteBelay.Presence.GONE || Thread.currentThread().isInterrupted()) {
        return false;
      }
      RemoteBelay.Presence now = belay.presence();
      if (now != known && now != RemoteBelay.Presence.GONE) {
        lines.accept(
            "belay: "
                + belay.name()
                + (now == RemoteBelay.Presence.HEARD
                    ? " responds again"
                    : " is silent: it is frozen, cut off or killed"));
      }
      known = now;
    }
    return true;
  }
}
