package dev.belay.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A tree's observers, which any thread may change. The events of every tick allocate nothing. */
final class Observers {
  private static final Logger LOG = LoggerFactory.getLogger(Tree.class);

  /** The array is replaced, never changed in place. */
  private volatile TreeObserver[] all;

  Observers(List<TreeObserver> first) {
    all = first.toArray(TreeObserver[]::new);
  }

  synchronized void add(TreeObserver observer) {
    TreeObserver[] more = Arrays.copyOf(all, all.length + 1);
    more[more.length - 1] = observer;
    all = more;
  }

  synchronized void remove(TreeObserver observer) {
    List<TreeObserver> rest = new ArrayList<>(Arrays.asList(all));
    rest.remove(observer);
    all = rest.toArray(TreeObserver[]::new);
  }

  boolean isEmpty() {
    return all.length == 0;
  }

  void transition(Node node, Status from, Status to) {
    for (TreeObserver observer : all) {
      try {
        observer.onTransition(node, from, to);
      } catch (Throwable error) {
        report(error);
      }
    }
  }

  void explanation(NodeConfig node, String code, String reason) {
    for (TreeObserver observer : all) {
      try {
        observer.onExplanation(node, code, reason);
      } catch (Throwable error) {
        report(error);
      }
    }
  }

  void reading(NodeConfig node, Object value) {
    for (TreeObserver observer : all) {
      try {
        observer.onReading(node, value);
      } catch (Throwable error) {
        report(error);
      }
    }
  }

  void tickEnd(Status status) {
    for (TreeObserver observer : all) {
      try {
        observer.onTickEnd(status);
      } catch (Throwable error) {
        report(error);
      }
    }
  }

  void announce(Consumer<TreeObserver> event) {
    for (TreeObserver observer : all) {
      try {
        event.accept(observer);
      } catch (Throwable error) {
        report(error);
      }
    }
  }

  private static void report(Throwable error) {
    LOG.error("A tree observer failed", error);
  }
}
