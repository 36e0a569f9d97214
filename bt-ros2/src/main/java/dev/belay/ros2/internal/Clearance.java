package dev.belay.ros2.internal;

import dev.belay.core.NodeConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an action node's new goal from being sent while a condition of its tree relies on the
 * answer to an earlier request. For the ticking thread.
 */
public final class Clearance {
  /** A condition whose answer can lag behind its question. */
  public interface Objector {
    /**
     * Called at the end of the tick that made a goal. The returned supplier says whether that goal
     * must wait. It is asked then, and at the end of later ticks.
     */
    BooleanSupplier objection();
  }

  private static final class Objectors {
    final List<Objector> all = new ArrayList<>();
  }

  private final Objectors objectors;
  private @Nullable List<BooleanSupplier> objections;

  /** For the action node of this config. */
  public Clearance(NodeConfig config) {
    objectors = config.treeLocal(Objectors.class, Objectors::new);
  }

  /** Lets a condition delay the new goals of its tree. */
  public static void register(NodeConfig config, Objector objector) {
    config.treeLocal(Objectors.class, Objectors::new).all.add(objector);
  }

  /** The node has made a new goal. */
  public void revoke() {
    objections = null;
  }

  /** At the end of a tick: whether that goal may be sent. */
  public boolean isGiven() {
    if (objections == null) {
      objections = new ArrayList<>();
      for (Objector objector : objectors.all) {
        objections.add(objector.objection());
      }
    }
    objections.removeIf(objection -> !objection.getAsBoolean());
    return objections.isEmpty();
  }
}
