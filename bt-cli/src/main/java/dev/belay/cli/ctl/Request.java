package dev.belay.cli.ctl;

import dev.belay.cli.process.BadInput;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code belay ctl} can be asked. */
public enum Request {
  STATUS,
  WATCH,
  LIST,
  START,
  CANCEL,
  PAUSE,
  RESUME,
  RELEASE,
  RELOAD;

  /** Also checks that it has an operand if it needs one, and none if it takes none. */
  public static Request parse(String word, @Nullable String operand) {
    Request request =
        Stream.of(values())
            .filter(one -> one.toString().equals(word))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInput(
                        "there is no request \""
                            + word
                            + "\"; there are "
                            + Stream.of(values())
                                .map(Request::toString)
                                .collect(Collectors.joining(", "))));
    if (operand == null && request == START) {
      throw new BadInput("start needs a tree; 'belay ctl list' shows them");
    }
    if (operand == null && request == RELEASE) {
      throw new BadInput("release needs the id of a goal in doubt; 'belay ctl status' shows them");
    }
    if (operand != null && request != START && request != CANCEL && request != RELEASE) {
      throw new BadInput(request + " takes nothing after it; to choose a Belay, give --node");
    }
    return request;
  }

  /** Whether this request works only with {@code belay serve}. */
  boolean needsServer() {
    return this == LIST || this == START || this == CANCEL || this == RELOAD;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
