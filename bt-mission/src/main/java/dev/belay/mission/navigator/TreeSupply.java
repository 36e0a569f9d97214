package dev.belay.mission.navigator;

import dev.belay.core.Tree;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.std_msgs.Header;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One navigator's trees. Each goal gets a new one. The next tree is prepared in advance, so that
 * its subscriptions are matched and a selector's latched choice has arrived when a goal comes.
 * Thread-safe.
 */
final class TreeSupply implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TreeSupply.class);

  final Settings.Lane lane;

  private final TreeCatalog catalog;
  private final Supplier<TreeOptions.Builder> options;
  private final boolean alwaysReloads;
  private final TreeCatalog.Choice usual;
  private TreeCatalog.Choice last;
  private TreeDocument document;
  private @Nullable Tree spare;
  private boolean closed;

  /** Loads the default tree, and throws if that cannot be done. */
  TreeSupply(
      Settings.Lane lane,
      TreeCatalog catalog,
      Supplier<TreeOptions.Builder> options,
      boolean alwaysReloads) {
    this.lane = lane;
    this.catalog = catalog;
    this.options = options;
    this.alwaysReloads = alwaysReloads;
    usual = catalog.configured(lane.tree());
    last = usual;
    document = catalog.read(usual);
    spare = make(document, usual);
    spare.diagnostics().forEach(warning -> LOG.warn("{}", warning));
  }

  /** See {@link TreeCatalog#requested}. */
  TreeCatalog.Choice choose(String name) {
    return catalog.requested(name, usual);
  }

  /** A tree that has not been ticked, and has no destination yet. Throws if it cannot be loaded. */
  synchronized Tree take(TreeCatalog.Choice choice) {
    if (alwaysReloads || !choice.equals(last)) {
      TreeDocument read = catalog.read(choice);
      Tree tree = make(read, choice);
      dropSpare();
      document = read;
      last = choice;
      return tree;
    }
    Tree tree = spare != null ? spare : make(document, last);
    spare = null;
    return tree;
  }

  /** Makes a tree like the last one. */
  synchronized void refill() {
    if (spare == null && !closed && !alwaysReloads) {
      spare = make(document, last);
    }
  }

  private Tree make(TreeDocument from, TreeCatalog.Choice choice) {
    // The load checks that each key which is read has a value that fits.
    var anywhere = PoseStamped.builder().header(Header.builder().frameId("map").build()).build();
    TreeOptions settings =
        options
            .get()
            .set(lane.destinationKey(), lane.kind().destination(List.of(anywhere)))
            .set(Drive.RECOVERIES, 0)
            .set("initial_pose_received", false)
            .build();
    Tree tree =
        choice
            .id()
            .map(id -> from.instantiate(id, settings))
            .orElseGet(() -> from.instantiate(settings));
    tree.blackboard().unset(lane.destinationKey());
    return tree;
  }

  private void dropSpare() {
    if (spare != null) {
      spare.close();
      spare = null;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    dropSpare();
  }
}
