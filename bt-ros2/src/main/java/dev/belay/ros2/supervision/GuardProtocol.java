package dev.belay.ros2.supervision;

import com.google.gson.JsonObject;
import dev.belay.msg.Cdr;
import dev.belay.msg.CdrException;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Qos;
import java.util.Locale;

/**
 * The topics and messages between a Belay and the robot guard. docs/guard-protocol.md describes
 * them.
 */
public final class GuardProtocol {
  /** The protocol version, which every message carries. */
  public static final int VERSION = 1;

  /** The topic of the requests, relative to the namespace. */
  public static final String REQUESTS = "belay_guard/requests";

  /** The topic of the answers, relative to the namespace. */
  public static final String ANSWERS = "belay_guard/answers";

  /** The message type of both topics. */
  public static final String TYPE = "std_msgs/msg/String";

  /**
   * Best effort: each message is repeated anyway, and a renewal must not wait behind a lost one.
   */
  public static final Qos QOS = new Qos(false, false, 128);

  /** The size limit of one message. */
  public static final int MOST_BYTES = 32 << 10;

  /** The answer about a goal whose end the guard was told. */
  public static final String RELEASED = "released";

  private GuardProtocol() {}

  /** A new message that has only the version. */
  public static JsonObject message() {
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    return json;
  }

  /** Throws an {@link IllegalArgumentException} that says why it is no message of this protocol. */
  public static Json read(MessageLayout layout, byte[] cdr) {
    Json json;
    try {
      json = Json.parse(Cdr.decode(layout, cdr).getString("data"));
    } catch (CdrException e) {
      throw new IllegalArgumentException("it is not a " + TYPE, e);
    }
    if (json.number("version") != VERSION) {
      throw new IllegalArgumentException(
          "it is in version " + json.number("version") + " of the protocol, not in " + VERSION);
    }
    return json;
  }

  /** A state as an answer spells it. */
  public static String wordOf(Custody.State state) {
    return state.name().toLowerCase(Locale.ROOT);
  }
}
