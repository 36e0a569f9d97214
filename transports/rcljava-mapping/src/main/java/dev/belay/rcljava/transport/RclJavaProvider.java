package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import dev.belay.transport.rcl.Rcl;
import dev.belay.transport.rcl.RclProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The transport {@code rcljava}, on a node and in a context of its own. */
public final class RclJavaProvider implements TransportProvider {
  private static final Logger LOG = LoggerFactory.getLogger(RclJavaProvider.class);

  private static final String JAR = "share/rcljava/java/rcljava.jar";

  /** For {@link java.util.ServiceLoader}. */
  public RclJavaProvider() {}

  @Override
  public String name() {
    return "rcljava";
  }

  @Override
  public Optional<String> whyUnavailable() {
    boolean sourced =
        Stream.of(System.getenv().getOrDefault("AMENT_PREFIX_PATH", "").split(":", -1))
            .anyMatch(prefix -> !prefix.isEmpty() && Files.exists(Path.of(prefix, JAR)));
    return sourced || JavaNode.isOnClassPath()
        ? new RclProvider().whyUnavailable()
        : Optional.of(
            "rcljava was not found: no prefix of AMENT_PREFIX_PATH has "
                + JAR
                + ". Build ros2_java and source its workspace, or use the rcl transport");
  }

  @Override
  public Transport open(TransportOptions options) {
    Optional<String> why = whyUnavailable();
    if (why.isPresent()) {
      throw new TransportException(why.get());
    }
    if (JavaNode.isOnClassPath()) {
      return Rcl.open(name(), options, JavaNode::adopt);
    }
    LOG.info("rcljava is sourced but not on the class path, so the node is a plain rcl one");
    return Rcl.open(name(), options, (context, node) -> () -> {});
  }
}
