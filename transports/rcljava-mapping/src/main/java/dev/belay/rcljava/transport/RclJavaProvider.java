package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * The transport {@code rcljava}, on a node and in a context of its own. It uses the rcljava on the
 * class path, or else the one in the prefixes of this process's {@code AMENT_PREFIX_PATH}.
 */
public final class RclJavaProvider implements TransportProvider {
  /** Static, because a JVM lets only one class loader have a native library. */
  private static @Nullable ClassLoader installed;

  /** For {@link java.util.ServiceLoader}. */
  public RclJavaProvider() {}

  @Override
  public String name() {
    return "rcljava";
  }

  @Override
  public Transport open(TransportOptions options) {
    try {
      Method open =
          Class.forName(InstallationLoader.BINDING_PACKAGE + "JavaNode", false, loader())
              .getDeclaredMethod("open", NodeName.class);
      ProcessSettings.check(options, System.getenv());
      open.setAccessible(true);
      RclNode node = (RclNode) open.invoke(null, options.node());
      return RclTransport.over(node, new Origin(name(), options));
    } catch (ClassNotFoundException e) {
      throw new TransportException(
          "rcljava is installed, but Belay was built without it (belay-transport-rcljava is not on"
              + " the class path). Run make build again in this shell",
          e);
    } catch (InvocationTargetException e) {
      throw cannotStart(e.getTargetException());
    } catch (ReflectiveOperationException | LinkageError e) {
      throw cannotStart(e);
    }
  }

  private static TransportException cannotStart(Throwable cause) {
    return cause instanceof TransportException refusal
        ? refusal
        : new TransportException("rcljava cannot start: " + cause, cause);
  }

  private static synchronized ClassLoader loader() {
    ClassLoader own = RclJavaProvider.class.getClassLoader();
    if (own.getResource("org/ros2/rcljava/RCLJava.class") != null) {
      return own;
    }
    if (installed == null) {
      installed = new InstallationLoader(Installation.sourced(System.getenv()), own);
    }
    return installed;
  }
}
