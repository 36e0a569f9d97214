package dev.belay.transport.rcl;

import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Announcement.Role;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.TypeCheck;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The result of one look at an endpoint's peers.
 *
 * @param remotes labels that change when a peer comes or goes; empty if none can be talked to
 * @param mismatch see {@link Endpoint#typeMismatch}
 * @param barred whether a peer has the type in another layout. rcl does not say who sent a message,
 *     so nothing at all may pass then.
 * @param ends the peers' readers, or their writers if the endpoint only receives
 */
record OtherEnd(
    Set<String> remotes, Optional<String> mismatch, boolean barred, List<Directory.End> ends) {
  /**
   * Describes the peers that an endpoint looks for.
   *
   * @param name as the graph has it
   * @param role that of its peers
   * @param sent null for a subscription
   * @param received null for a publisher
   */
  record Facing(
      String name, Role role, @Nullable MessageLayout sent, @Nullable MessageLayout received) {
    OtherEnd look(RclGraph graph, TypeCheck types, int matched) {
      List<Directory.End> ends = List.of();
      Optional<String> mismatch = Optional.empty();
      boolean barred = false;
      for (boolean writers : List.of(true, false)) {
        MessageLayout layout = writers ? received : sent;
        if (layout != null) {
          ends = graph.ends(name, role, writers);
          barred |=
              ends.stream()
                  .anyMatch(
                      end ->
                          end.type().equals(layout.name()) && !types.fits(layout, end.typeHash()));
          List<Announcement> others =
              ends.stream().map(end -> graph.announce(end, role, name)).toList();
          mismatch = mismatch.or(() -> types.mismatch(layout, others, /* sends= */ true));
        }
      }
      Set<String> remotes = new HashSet<>();
      // rcl does not count a service's clients.
      if (!barred && (matched > 0 || (role == Role.CLIENT && !ends.isEmpty()))) {
        remotes.add(matched + " matched");
        ends.forEach(end -> remotes.add(end.gid()));
      }
      return new OtherEnd(remotes, mismatch, barred, ends);
    }
  }

  boolean hasTwins() {
    return ends.stream().map(Directory.End::participant).distinct().count() < ends.size();
  }
}
