package dev.belay.rcljava.transport;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Loads rcljava's classes and native libraries from an installation, so that neither the class path
 * nor {@code java.library.path} has to name them.
 */
final class InstallationLoader extends URLClassLoader {
  /** Its classes are on the parent's class path, but must be defined here to see rcljava. */
  static final String BINDING_PACKAGE = "dev.belay.rcljava.binding.";

  static {
    registerAsParallelCapable();
  }

  private final Installation installation;

  InstallationLoader(Installation installation, ClassLoader parent) {
    super("rcljava", new URL[0], parent);
    this.installation = installation;
    for (Path jar : installation.jars()) {
      try {
        addURL(jar.toUri().toURL());
      } catch (MalformedURLException e) {
        throw new IllegalArgumentException(jar.toString(), e);
      }
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(BINDING_PACKAGE)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineFromParent(name);
    }
  }

  private Class<?> defineFromParent(String name) throws ClassNotFoundException {
    try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = in.readAllBytes();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  protected @Nullable String findLibrary(String name) {
    return installation.library(name).map(Path::toString).orElse(null);
  }
}
