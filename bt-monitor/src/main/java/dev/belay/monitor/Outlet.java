package dev.belay.monitor;

import dev.belay.core.Tree;

/** One of a monitor's outputs. Its methods are called by one thread at a time. */
interface Outlet {
  void watch(Tree tree);

  void close();
}
