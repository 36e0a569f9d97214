package dev.belay.ros2.internal;

import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How the nodes of a tree have its progress saved, if it has a checkpoint. */
public final class Saves {
  private static final CompletableFuture<Optional<String>> NO_NEED =
      CompletableFuture.completedFuture(Optional.empty());

  /** What keeps the checkpoint. */
  public interface Saver {
    /**
     * Saves at the end of this tick, before this node acts. The result says why that failed, if it
     * did.
     */
    CompletableFuture<Optional<String>> saveBefore(Node actor);

    /** Saves at the end of this tick or the next. Safe from any thread. */
    void saveSoon();
  }

  private volatile @Nullable Saver saver;

  private Saves() {}

  /** The tree's one instance. */
  public static Saves of(NodeConfig config) {
    return config.treeLocal(Saves.class, Saves::new);
  }

  /** Sets the saver. Call it before the tree's first tick. */
  public void keepWith(Saver keeper) {
    saver = keeper;
  }

  /** See {@link Saver#saveBefore}. */
  public CompletableFuture<Optional<String>> before(Node actor) {
    Saver keeper = saver;
    return keeper == null ? NO_NEED : keeper.saveBefore(actor);
  }

  /** See {@link Saver#saveSoon}. */
  public void soon() {
    Saver keeper = saver;
    if (keeper != null) {
      keeper.saveSoon();
    }
  }
}
