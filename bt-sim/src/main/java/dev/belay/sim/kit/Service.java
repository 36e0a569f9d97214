package dev.belay.sim.kit;

/** One of an action's three services. */
public enum Service {
  SEND_GOAL,
  CANCEL_GOAL,
  GET_RESULT;

  /** Whether a topic or service name is this service of some action. */
  public boolean matches(String name) {
    return name.endsWith(
        switch (this) {
          case SEND_GOAL -> "/_action/send_goal";
          case CANCEL_GOAL -> "/_action/cancel_goal";
          case GET_RESULT -> "/_action/get_result";
        });
  }
}
