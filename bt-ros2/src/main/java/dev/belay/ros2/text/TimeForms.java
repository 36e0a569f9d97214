package dev.belay.ros2.text;

import dev.belay.msg.FieldException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ROS's {@code Duration} and {@code Time}. */
final class TimeForms {
  private static final Pattern WITH_UNIT =
      Pattern.compile("([-+]?(?:\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20}))\\s*+(s|ms|us|ns)");
  private static final List<String> UNITS = List.of("ns", "us", "ms", "s");

  private TimeForms() {}

  static boolean appliesTo(MessageLayout layout) {
    return layout.name().equals("builtin_interfaces/msg/Duration")
        || layout.name().equals("builtin_interfaces/msg/Time");
  }

  /** The unit is required: trees count in milliseconds, and ROS in seconds. */
  static Message parse(MessageLayout layout, String text) {
    if (text.strip().equals("0")) {
      return layout.defaults();
    }
    Matcher time = WITH_UNIT.matcher(text.strip());
    if (!time.matches()) {
      throw new FieldException("write a time with its unit, such as 1.5s or 200ms");
    }
    BigDecimal nanos =
        new BigDecimal(time.group(1))
            .movePointRight(3 * UNITS.indexOf(time.group(2)))
            .setScale(0, RoundingMode.HALF_EVEN);
    return of(layout, Duration.ofNanos((Long) Primitive.INT64.convert(nanos)));
  }

  static Message of(MessageLayout layout, Duration duration) {
    return layout.defaults().with("sec", duration.getSeconds()).with("nanosec", duration.getNano());
  }
}
