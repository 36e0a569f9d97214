package dev.belay.ros2.transport;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Distro;
import dev.belay.msg.FieldType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.definition.InterfaceException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rule by which a transport tells whether a peer has a type in the same layout. CDR carries no
 * field names, so bytes in another layout can decode without an error. Thread-safe.
 */
public final class TypeCheck {
  private static final String GID = "rmw_dds_common/msg/Gid";

  /** What turns the name of a message on the wire into that of its service or action. */
  private static final Pattern PART =
      Pattern.compile("_((SendGoal|GetResult)_)?(Request|Response|FeedbackMessage)$");

  private final Interfaces inUse;
  private final Map<Distro, Interfaces> bundled = new EnumMap<>(Distro.class);
  private final Map<MessageLayout, Boolean> sameInHumble = new ConcurrentHashMap<>();

  /** For a transport that works with these layouts. */
  public TypeCheck(Interfaces inUse) {
    this.inUse = inUse;
    for (Distro distro : Distro.values()) {
      bundled.put(distro, Interfaces.bundled(distro));
    }
  }

  /** Whether the layouts in use are of a distribution whose nodes announce hashes. */
  public boolean announcesHashes() {
    // A prefix need not name its distribution, but Gid changed at about the time that hashes came.
    return !isSameInHumble(inUse.message(GID));
  }

  /** Whether a peer that announces no hash, and so is taken for Humble's, has this layout. */
  public boolean fitsWithoutHash(MessageLayout layout) {
    return !announcesHashes() || isSameInHumble(layout);
  }

  /** Whether a peer's type of the same name has this layout. */
  public boolean fits(MessageLayout layout, Optional<String> hash) {
    return hash.map(layout.typeHash()::equals).orElseGet(() -> fitsWithoutHash(layout));
  }

  /** A type that Humble's bundle lacks, such as a user's, is judged by the types inside it. */
  private boolean isSameInHumble(MessageLayout layout) {
    Boolean same = sameInHumble.get(layout);
    if (same == null) {
      same =
          hashIn(Distro.HUMBLE, layout.name())
              .map(layout.typeHash()::equals)
              .orElseGet(() -> layout.fields().stream().allMatch(f -> hasHumblesLayout(f.type())));
      sameInHumble.put(layout, same);
    }
    return same;
  }

  private boolean hasHumblesLayout(FieldType type) {
    FieldType element = type instanceof ArrayType array ? array.element() : type;
    return !(element instanceof MessageLayout nested) || isSameInHumble(nested);
  }

  private Optional<String> hashIn(Distro distro, String type) {
    try {
      return Optional.of(requireNonNull(bundled.get(distro)).message(type).typeHash());
    } catch (InterfaceException notBundled) {
      return Optional.empty();
    }
  }

  /**
   * Why an endpoint cannot be used, if it cannot.
   *
   * @param others the peers' endpoints at the other end of the same topic
   * @param sends whether a peer in another layout would get what the endpoint sends. Otherwise such
   *     a peer is ignored, like a peer of another type, as long as some peer fits.
   */
  public Optional<String> mismatch(MessageLayout layout, List<Announcement> others, boolean sends) {
    Announcement misfit = null;
    boolean anyFits = false;
    for (Announcement other : others) {
      boolean sameType = other.type().equals(layout.name());
      if (sameType && fits(layout, other.typeHash())) {
        anyFits = true;
      } else if (sameType && sends) {
        return Optional.of(explain(layout, other));
      } else {
        misfit = other;
      }
    }
    return anyFits || misfit == null ? Optional.empty() : Optional.of(explain(layout, misfit));
  }

  private String explain(MessageLayout layout, Announcement other) {
    String theirs =
        "the "
            + other.role().name().toLowerCase(Locale.ROOT)
            + " of "
            + other.name().replaceFirst("/_action/\\w+$", "")
            + " has ";
    if (!other.type().equals(layout.name())) {
      return theirs + "the type " + wholeOf(other.type()) + ", not " + wholeOf(layout.name());
    }
    String remedy =
        Stream.of(Distro.values())
            .filter(
                distro ->
                    other.typeHash().isEmpty()
                        ? distro == Distro.HUMBLE
                        : other.typeHash().equals(hashIn(distro, other.type())))
            .findFirst()
            .map(distro -> distro.id() + "'s would fit: give --distro " + distro.id() + ", or")
            .orElse("no bundled distribution's would fit: give --interfaces PREFIX, or");
    return theirs
        + "another layout of "
        + wholeOf(layout.name())
        + (other.typeHash().isEmpty() ? ", since it announces no type hash; " : "; ")
        + remedy
        + " source the robot's ROS installation";
  }

  private static String wholeOf(String type) {
    return PART.matcher(type).replaceFirst("");
  }
}
