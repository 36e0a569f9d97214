package dev.belay.ros2.endpoint;

import dev.belay.msg.Cdr;
import dev.belay.msg.CdrException;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a feed's samples for the ticking thread. It remembers only the last, since a decoded path
 * takes many times the room of its bytes.
 */
final class Decoder {
  private record Decoded(Sample sample, Message message, Map<Class<?>, Object> views) {}

  private final MessageLayout layout;
  private volatile @Nullable Decoded last;

  Decoder(MessageLayout layout) {
    this.layout = layout;
  }

  /**
   * The sample as this type.
   *
   * @throws CdrException if its bytes are no such message
   */
  <T> T view(Sample sample, MessageType<T> type) {
    Decoded decoded = remembered(sample);
    if (decoded == null) {
      forget();
      decoded = new Decoded(sample, Cdr.decode(layout, sample.cdr), new HashMap<>());
      last = decoded;
    }
    Class<T> javaType = type.javaType();
    Object view = decoded.views.get(javaType);
    if (view == null) {
      view = type.fromMessage(decoded.message);
      decoded.views.put(javaType, view);
    }
    return javaType.cast(view);
  }

  private @Nullable Decoded remembered(Sample sample) {
    Decoded decoded = last;
    return decoded != null && (decoded.sample.equals(sample) || sample.repeats(decoded.sample.cdr))
        ? decoded
        : null;
  }

  /** Safe from any thread. */
  void forget() {
    last = null;
  }
}
