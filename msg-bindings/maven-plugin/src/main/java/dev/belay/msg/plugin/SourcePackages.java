package dev.belay.msg.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** Finds a user's own ROS packages. */
final class SourcePackages {
  private SourcePackages() {}

  /** Where to look if no folder is named. A project that asks for {@code types} needs none. */
  static List<File> byDefault(File project, List<String> types) {
    File folder = new File(project, "src/main/ros");
    return types.isEmpty() || folder.isDirectory() ? List.of(folder) : List.of();
  }

  /** Each of {@code folders} is a package, or holds packages. Returns their folders by name. */
  static Map<String, Path> find(List<File> folders) throws IOException {
    Map<String, Path> packages = new TreeMap<>();
    for (File folder : folders) {
      Path path = folder.toPath().toAbsolutePath().normalize();
      List<Path> found = List.of();
      if (isPackage(path)) {
        found = List.of(path);
      } else if (Files.isDirectory(path)) {
        try (Stream<Path> children = Files.list(path)) {
          found = children.filter(SourcePackages::isPackage).toList();
        }
      }
      if (found.isEmpty()) {
        throw new IllegalArgumentException(
            "no ROS package (a folder with msg, srv or action in it) at " + path);
      }
      for (Path pkg : found) {
        Path other = packages.put(name(pkg), pkg);
        if (other != null && !other.equals(pkg)) {
          throw new IllegalArgumentException(other + " and " + pkg + " are the same package");
        }
      }
    }
    return packages;
  }

  private static boolean isPackage(Path folder) {
    return Stream.of("msg", "srv", "action").anyMatch(k -> Files.isDirectory(folder.resolve(k)));
  }

  /** The name on the wire is the manifest's, whatever the folder is called. */
  private static String name(Path folder) throws IOException {
    Path manifest = folder.resolve("package.xml");
    String name = Files.exists(manifest) ? nameIn(manifest) : String.valueOf(folder.getFileName());
    if (!name.matches("[a-z][a-z0-9_]*")) {
      throw new IllegalArgumentException(
          folder + ": \"" + name + "\" is not a ROS package name such as my_msgs");
    }
    return name;
  }

  private static String nameIn(Path manifest) throws IOException {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      Node name =
          factory
              .newDocumentBuilder()
              .parse(manifest.toFile())
              .getElementsByTagName("name")
              .item(0);
      return name == null ? "" : name.getTextContent().strip();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalArgumentException("cannot read " + manifest + ": " + e.getMessage(), e);
    }
  }
}
