package dev.belay.benchmarks.halt;

import java.util.List;

/** A row of the table, whose times are gathered over several turns. */
interface Row {
  String title();

  /** Measures the floor, a warm Belay, and so many fresh ones. */
  void takeTurn(Rig rig, int launches);

  List<Object> cells();
}
