package dev.belay.cli.ctl;

import dev.belay.cli.process.BadInput;
import dev.belay.mission.operator.RemoteBelay;
import java.util.List;
import java.util.stream.Collectors;

/** Picks the Belay that a request is for. It never guesses between two. */
public final class Choice {
  /** No such Belay was found, or it has exited. The message says what to try. */
  public static final class NotFound extends RuntimeException {
    NotFound(String message) {
      super(message);
    }
  }

  private Choice() {}

  public static RemoteBelay of(List<RemoteBelay> found, Request request, String where) {
    if (found.isEmpty()) {
      throw new NotFound(
          "found no Belay"
              + (where.equals("/") ? "" : " at " + where + "; leave out --node to look everywhere")
              + ". Start 'belay serve', or give this command the same ROS_DOMAIN_ID and --reach as that one");
    }
    List<RemoteBelay> named = found.stream().filter(belay -> belay.name().equals(where)).toList();
    List<RemoteBelay> candidates = named.isEmpty() ? found : named;
    List<RemoteBelay> fitting =
        candidates.stream()
            .filter(belay -> !request.needsServer() || belay.status().server().isPresent())
            .toList();
    if (fitting.isEmpty()) {
      throw new NotFound(
          request
              + " needs 'belay serve', and there is only "
              + names(candidates)
              + ", which serves no trees"
              + (request == Request.CANCEL ? ". Pause it, or send its process a signal" : ""));
    }
    if (fitting.size() > 1) {
      boolean twins = fitting.stream().map(RemoteBelay::name).distinct().count() < fitting.size();
      throw new BadInput(
          "there are several Belays: "
              + names(fitting)
              + (twins
                  ? ". Start each under a name of its own, with --ros-args -r __node:=NAME"
                  : ". Choose one with --node"));
    }
    RemoteBelay chosen = fitting.get(0);
    found.stream().filter(other -> !other.equals(chosen)).forEach(RemoteBelay::close);
    return chosen;
  }

  private static String names(List<RemoteBelay> belays) {
    return belays.stream().map(RemoteBelay::name).collect(Collectors.joining(", "));
  }
}
