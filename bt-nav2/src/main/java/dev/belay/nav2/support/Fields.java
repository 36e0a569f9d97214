package dev.belay.nav2.support;

import dev.belay.core.NodeConfigException;
import dev.belay.msg.MessageLayout;

/** Refuses, at load, a layout that lacks what a node reads or writes. */
public final class Fields {
  private Fields() {}

  /** Throws a {@link NodeConfigException} that names the first field that is missing. */
  public static void require(MessageLayout layout, String... paths) {
    for (String path : paths) {
      if (!layout.has(path)) {
        throw new NodeConfigException(
            "needs the field " + path + " of " + layout.name() + ", which the layout in use lacks");
      }
    }
  }
}
