package dev.belay.sim.kit;

import java.util.Locale;

/** One of an action's three services. */
public enum Service {
  SEND_GOAL,
  CANCEL_GOAL,
  GET_RESULT;

  /** Whether a topic or service name is this service of some action. */
  public boolean matches(String name) {
    return name.endsWith("/_action/" + name().toLowerCase(Locale.ROOT));
  }
}
