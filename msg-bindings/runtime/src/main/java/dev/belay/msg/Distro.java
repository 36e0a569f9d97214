package dev.belay.msg;

import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.lookup.PackageFinder;
import dev.belay.msg.text.Wording;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The ROS 2 distributions whose definitions are bundled, oldest first. */
public enum Distro {
  HUMBLE,
  JAZZY,
  KILTED,
  LYRICAL;

  /** The name as {@code ROS_DISTRO} spells it. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The distribution of this name, in any case, if it is bundled. */
  public static Optional<Distro> find(String name) {
    return Arrays.stream(values()).filter(d -> d.name().equalsIgnoreCase(name.strip())).findFirst();
  }

  /**
   * The distribution of this name, in any case.
   *
   * @throws InterfaceException if it is not bundled
   */
  public static Distro parse(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new InterfaceException(
                    "no bundled definitions for the distribution "
                        + Wording.quote(name)
                        + ": give "
                        + PackageFinder.CHOICES
                        + ", or source its installation, or give --interfaces PREFIX"));
  }
}
