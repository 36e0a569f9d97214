package dev.belay.ros2.action;

import dev.belay.msg.Constant;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.definition.InterfaceException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the error code of an action's result into words. */
public final class ErrorCodes {
  private static final String CODE = "error_code";

  private static final String NAV2 = "nav2_msgs/action/";

  private ErrorCodes() {}

  /**
   * Describes the error, such as "error 208 NO_VALID_PATH (the planner's own words)". Empty if the
   * result has neither a code other than 0 nor an error message.
   */
  public static Optional<String> describe(Message result, Interfaces interfaces) {
    String words =
        Stream.of("error_msg", "error_string", CODE + ".message")
            .filter(result.layout()::has)
            .map(field -> String.valueOf(result.get(field)))
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("; "));
    // MoveIt's code is a message of its own.
    boolean nested = result.layout().has(CODE + ".val");
    Message holder = nested ? result.getMessage(CODE) : result;
    String field = nested ? "val" : CODE;
    if (!holder.layout().has(field)
        || !(holder.get(field) instanceof Number code)
        || code.longValue() == 0) {
      return words.isEmpty() ? Optional.empty() : Optional.of("the message \"" + words + "\"");
    }
    String name =
        namesOf(code, holder.layout())
            .findFirst()
            .or(() -> nameInPackage(code, holder.layout(), interfaces))
            .map(" "::concat)
            .orElse("");
    return Optional.of("error " + code + name + (words.isEmpty() ? "" : " (" + words + ")"));
  }

  /** The same ending, with its result's code in the message if it is a failure. */
  public static GoalResult<Message> explain(GoalResult<Message> ending, Interfaces interfaces) {
    if (!(ending instanceof GoalResult.Failed<Message> failed)) {
      return ending;
    }
    String code =
        failed
            .result()
            .flatMap(result -> describe(result, interfaces))
            .map(", with "::concat)
            .orElse("");
    return new GoalResult.Failed<>(failed.reason(), failed.message() + code, failed.result());
  }

  private static Stream<String> namesOf(Number code, MessageLayout layout) {
    return layout.constants().stream()
        .filter(c -> c.value() instanceof Number value && value.longValue() == code.longValue())
        .map(Constant::name);
  }

  /** Nav2's navigator passes on the codes of the servers beneath it, each of which has a range. */
  private static Optional<String> nameInPackage(
      Number code, MessageLayout result, Interfaces interfaces) {
    if (!result.name().startsWith(NAV2)) {
      return Optional.empty();
    }
    List<String> names =
        interfaces.types("nav2_msgs").stream()
            .filter(type -> type.startsWith(NAV2))
            .flatMap(action -> namesInResult(code, action, interfaces))
            .distinct()
            .toList();
    return names.isEmpty() ? Optional.empty() : Optional.of(String.join(" or ", names));
  }

  private static Stream<String> namesInResult(Number code, String action, Interfaces interfaces) {
    try {
      return namesOf(code, interfaces.action(action).result());
    } catch (InterfaceException needsAMissingPackage) {
      return Stream.empty();
    }
  }
}
