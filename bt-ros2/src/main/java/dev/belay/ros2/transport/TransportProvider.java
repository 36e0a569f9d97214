package dev.belay.ros2.transport;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Opens one kind of transport. Providers are found through {@link ServiceLoader}. */
public interface TransportProvider {
  /** The name that users choose it by, such as {@code fastdds}. */
  String name();

  /**
   * Opens a transport.
   *
   * @throws TransportException with a message that names what is missing or refused
   */
  Transport open(TransportOptions options);

  /** Why no transport of this kind can be opened in this process, and what to do about it. */
  default Optional<String> whyUnavailable() {
    return Optional.empty();
  }

  /**
   * The provider to use if the user names none: {@code fastdds}, or {@code rcl} if the environment
   * asks for something that only the robot's own middleware can do. It logs one line in that case.
   */
  static String nameFor(Reach reach, Map<String, String> environment) {
    return TransportChoice.of(reach, environment, TransportProvider::named);
  }

  /**
   * Finds a provider on the class path.
   *
   * @throws TransportException if there is none of that name
   */
  static TransportProvider named(String name) {
    List<String> names = new ArrayList<>();
    for (TransportProvider provider : ServiceLoader.load(TransportProvider.class)) {
      if (provider.name().equals(name)) {
        return provider;
      }
      names.add(provider.name());
    }
    throw new TransportException(
        "there is no transport \"" + name + "\" on the class path, which has " + names);
  }
}
