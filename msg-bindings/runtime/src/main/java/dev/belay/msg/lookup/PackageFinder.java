package dev.belay.msg.lookup;

import dev.belay.msg.text.Wording;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places where packages are looked for, in order. */
public record PackageFinder(
    Map<String, Path> folders, List<Path> prefixes, ClassLoader loader, @Nullable String distro) {

  /** The distributions whose definitions Belay carries, oldest first. */
  public static final List<String> DISTROS = List.of("humble", "jazzy", "kilted", "lyrical");

  /** The same distributions, as text for a message. */
  public static final String CHOICES = "humble, jazzy, kilted or lyrical";

  /** The packages that Belay carries. */
  public static final List<String> BUNDLED =
      List.of(
          "action_msgs",
          "bond",
          "btcpp_ros2_interfaces",
          "builtin_interfaces",
          "control_msgs",
          "diagnostic_msgs",
          "example_interfaces",
          "geographic_msgs",
          "geometry_msgs",
          "lifecycle_msgs",
          "moveit_msgs",
          "nav2_msgs",
          "nav_msgs",
          "object_recognition_msgs",
          "octomap_msgs",
          "rcl_interfaces",
          "rmw_dds_common",
          "rosgraph_msgs",
          "sensor_msgs",
          "service_msgs",
          "shape_msgs",
          "std_msgs",
          "std_srvs",
          "tf2_msgs",
          "trajectory_msgs",
          "unique_identifier_msgs");

  /** The first place that has the package. */
  public Optional<? extends PackageSource> find(String pkg) {
    Path given = folders.get(pkg);
    if (given != null) {
      return Optional.of(new PackageSource.Folder(pkg, given));
    }
    for (Path prefix : prefixes) {
      // colcon gives each package a prefix of its own inside the install folder.
      for (Path root : List.of(prefix, prefix.resolve(pkg))) {
        PackageSource.Folder folder = new PackageSource.Folder(pkg, root.resolve("share/" + pkg));
        if (folder.exists()) {
          return Optional.of(folder);
        }
      }
    }
    URL resource = loader.getResource(PackageSource.Bundle.resourceName(pkg));
    if (resource != null) {
      return Optional.of(PackageSource.Bundle.read(resource.toString(), List.of(resource)));
    }
    return PackageSource.Bundle.bundled(distro, pkg);
  }

  /** What to tell a user about a package that {@link #find} lacks. */
  public String explainMissing(String pkg) {
    String missing = "package " + Wording.quote(pkg) + " was not found";
    if (BUNDLED.contains(pkg)) {
      return missing
          + (distro == null
              ? ", and it differs between distributions; install it, or give --distro "
                  + CHOICES
                  + " to use a bundled one"
              : ", and " + distro + " does not have it");
    }
    List<String> known = new ArrayList<>(BUNDLED);
    known.addAll(folders.keySet());
    for (Path prefix : prefixes) {
      try (Stream<Path> packages = Files.list(prefix.resolve("share"))) {
        packages
            .filter(path -> new PackageSource.Folder(pkg, path).exists())
            .forEach(path -> known.add(String.valueOf(path.getFileName())));
      } catch (IOException e) {
        // A prefix that cannot be listed has nothing to suggest.
      }
    }
    String hint = Wording.suggestion(pkg, known);
    return missing + (hint.isEmpty() ? "; source its workspace or give --interfaces PREFIX" : hint);
  }
}
