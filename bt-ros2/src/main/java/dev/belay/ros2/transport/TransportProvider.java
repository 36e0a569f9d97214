package dev.belay.ros2.transport;

import java.util.ArrayList;
import java.util.List;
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
