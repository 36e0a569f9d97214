package dev.belay.monitor.output;

import dev.belay.core.Tree;

/** One of a monitor's outputs. Its methods are called by one thread at a time. */
public interface Outlet {

  /** Call it before the tree's first tick. */
  void watch(Tree tree);

  void close();
}
