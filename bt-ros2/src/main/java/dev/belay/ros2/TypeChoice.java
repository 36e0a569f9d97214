package dev.belay.ros2;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.ros2.transport.RosGraph;
import java.util.List;
import java.util.Optional;

/**
 * The types that an action node can use, and the one that its server has. For the ticking thread.
 */
final class TypeChoice<G, F, R> {
  /** One of the types, with its layout in use. */
  record Choice<G, F, R>(ActionType<G, F, R> type, ActionLayout layout) {
    /** With goals that are already fitted to the layout. */
    ActionType<Message, F, R> onTheWire() {
      return new ActionType<>(
          type.name(), MessageType.dynamic(type.goal().name()), type.feedback(), type.result());
    }

    Message encode(G goal) {
      return type.goal().toMessage(goal, layout.goal());
    }
  }

  private final RosContext ros;
  private final List<Choice<G, F, R>> choices;
  private Choice<G, F, R> current;

  /** Throws an {@link IllegalArgumentException} if a type is unknown. */
  TypeChoice(RosContext ros, List<ActionType<G, F, R>> types) {
    if (types.isEmpty()) {
      throw new IllegalArgumentException("an action node needs an action type");
    }
    this.ros = ros;
    choices =
        types.stream()
            .map(type -> new Choice<>(type, ros.interfaces().action(type.name())))
            .toList();
    current = choices.get(0);
  }

  Choice<G, F, R> current() {
    return current;
  }

  List<String> names() {
    return choices.stream().map(choice -> choice.layout().name()).toList();
  }

  /** The type that a goal was built for. */
  Choice<G, F, R> of(Message goal) {
    return choices.stream()
        .filter(choice -> choice.layout().goal().name().equals(goal.layout().name()))
        .findFirst()
        .orElse(current);
  }

  /** Takes the type of an action's server. Returns false while that is not known. */
  boolean choose(String action) {
    Optional<String> name = pick(ros, names(), action);
    name.ifPresent(found -> current = choices.get(names().indexOf(found)));
    return name.isPresent();
  }

  /** If the server has none of the types, picks the first, whose client reports the mismatch. */
  static Optional<String> pick(RosContext ros, List<String> types, String action) {
    if (types.size() == 1 || ros.transport().graph() == RosGraph.UNSEEN) {
      return Optional.of(types.get(0));
    }
    return ros.actionType(action).map(theirs -> types.contains(theirs) ? theirs : types.get(0));
  }
}
