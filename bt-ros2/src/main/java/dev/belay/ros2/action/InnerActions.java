package dev.belay.ros2.action;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where an action's server sends goals of its own, which are part of the goal that it works on.
 * Names are fully qualified.
 *
 * @param actions the actions that the server sends goals to
 * @param siblings other actions whose servers send goals to the same actions
 */
public record InnerActions(List<String> actions, List<String> siblings) {
  /** For a server that sends no goals. */
  public static final InnerActions NONE = new InnerActions(List.of(), List.of());

  public InnerActions {
    actions = List.copyOf(actions);
    siblings = List.copyOf(siblings);
  }

  public boolean isEmpty() {
    return actions.isEmpty();
  }

  /** Whether both servers send goals to one action. */
  public boolean overlaps(InnerActions other) {
    return !Collections.disjoint(actions, other.actions);
  }

  /** The actions and their siblings. */
  public List<String> all() {
    return Stream.concat(actions.stream(), siblings.stream()).toList();
  }
}
