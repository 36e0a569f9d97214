package dev.belay.cli.options;

import dev.belay.msg.Distro;
import dev.belay.ros2.transport.Reach;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
public final class OptionTypes {

  private static final long HOUR_MILLIS = 3_600_000;

  private OptionTypes() {}

  public static void register(CommandLine command) {
    command.registerConverter(Reach.class, plain(Reach::parse));
    command.registerConverter(Distro.class, plain(Distro::parse));
    command.registerConverter(Duration.class, OptionTypes::millis);
  }

  /** Keeps the name of a Java exception out of the message. */
  private static <T> CommandLine.ITypeConverter<T> plain(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static Duration millis(String text) {
    if (!text.matches("[0-9]{1,7}") || Long.parseLong(text) > HOUR_MILLIS) {
      throw new TypeConversionException(
          "give a whole number of milliseconds, at most an hour, not \"" + text + "\"");
    }
    return Duration.ofMillis(Long.parseLong(text));
  }
}
