package dev.belay.msg.lookup;

import dev.belay.msg.definition.Definition;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The definitions of one ROS package. */
public sealed interface PackageSource {

  /** The folders of a package, which are also its files' endings. */
  List<String> KINDS = List.of("msg", "srv", "action");

  /** In bytes. */
  int MAX_FILE_SIZE = 16 << 20;

  /** Where the package lies, for error messages. */
  String origin();

  List<TypeName> types();

  /** Empty if the package has no such type. */
  Optional<Definition> read(TypeName name);

  private static String text(InputStream stream, String origin) throws IOException {
    byte[] bytes = stream.readNBytes(MAX_FILE_SIZE + 1);
    if (bytes.length > MAX_FILE_SIZE) {
      throw new InterfaceException(origin + " is larger than the limit of 16 MB");
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new InterfaceException(origin + " is not UTF-8 text, which ROS 2 requires");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** A folder with {@code msg}, {@code srv} or {@code action} folders in it. */
  record Folder(String pkg, Path path) implements PackageSource {
    boolean exists() {
      return KINDS.stream().anyMatch(kind -> Files.isDirectory(path.resolve(kind)));
    }

    @Override
    public String origin() {
      return path.toString();
    }

    @Override
    public List<TypeName> types() {
      return KINDS.stream()
          .flatMap(kind -> files(kind).stream().map(file -> new TypeName(pkg, kind, typeOf(file))))
          .distinct()
          .toList();
    }

    /**
     * The files of one kind. ROS ignores subfolders in a type's name. It installs {@code
     * msg/power/Cell.msg} as {@code power/Cell.msg}, and lists that in the ament index.
     */
    private List<Path> files(String kind) {
      Path folder = path.resolve(kind);
      Path index = path.resolveSibling("ament_index/resource_index/rosidl_interfaces/" + pkg);
      try (Stream<Path> below =
          Files.isDirectory(folder)
              ? Files.walk(folder, FileVisitOption.FOLLOW_LINKS)
              : Stream.of()) {
        List<String> listed = Files.isRegularFile(index) ? Files.readAllLines(index) : List.of();
        // The index also lists the parts of services, as srv/T_Request.msg.
        Stream<Path> indexed =
            listed.stream()
                .filter(line -> line.matches("([\\w-]++/)++[A-Za-z0-9]++\\.\\w++"))
                .map(path::resolve);
        return Stream.concat(below, indexed)
            .filter(file -> String.valueOf(file.getFileName()).matches("[A-Za-z]\\w*\\." + kind))
            .filter(Files::isRegularFile)
            .distinct()
            .sorted(Comparator.comparing(Path::getFileName))
            .toList();
      } catch (IOException | UncheckedIOException e) {
        throw new InterfaceException("cannot list " + folder + ": " + e, e);
      }
    }

    private static String typeOf(Path file) {
      return String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
    }

    /** The usual place, unless the file is only found somewhere else. */
    private Path fileOf(TypeName name) {
      Path usual = path.resolve(name.file());
      if (Files.isRegularFile(usual)) {
        return usual;
      }
      List<Path> found =
          files(name.kind()).stream().filter(file -> typeOf(file).equals(name.type())).toList();
      if (found.size() > 1) {
        throw new InterfaceException(
            name + " is defined by both " + found.get(0) + " and " + found.get(1));
      }
      return found.isEmpty() ? usual : found.get(0);
    }

    @Override
    public Optional<Definition> read(TypeName name) {
      Path file = fileOf(name);
      if (!Files.isRegularFile(file)) {
        Path idl = path.resolve(name.kind()).resolve(name.type() + ".idl");
        if (Files.exists(idl)) {
          throw new InterfaceException(
              name + " is defined only by " + idl + ", and Belay reads ." + name.kind() + " files");
        }
        return Optional.empty();
      }
      try (InputStream stream = Files.newInputStream(file)) {
        return Optional.of(new Definition(name, file.toString(), text(stream, file.toString())));
      } catch (IOException e) {
        throw new InterfaceException("cannot read " + file + ": " + e, e);
      }
    }
  }

  /** Definitions from resources, in which each follows a line {@code === pkg/kind/Type}. */
  record Bundle(String origin, Map<TypeName, String> texts) implements PackageSource {

    /** Begins the line that names each type. */
    public static final String MARK = "=== ";

    /** Stands for the definition of a type that an earlier resource has, and that is gone. */
    private static final String REMOVED = "(removed)";

    /** Reads resources in order. A later definition of a type replaces an earlier one. */
    static Bundle read(String origin, List<URL> resources) {
      Map<TypeName, String> texts = new LinkedHashMap<>();
      for (URL resource : resources) {
        try (InputStream stream = resource.openStream()) {
          String[] entries = ("\n" + text(stream, resource.toString())).split("\n" + MARK, -1);
          for (int i = 1; i < entries.length; i++) {
            String[] entry = (entries[i] + "\n").split("\n", 2);
            texts.put(TypeName.parse(entry[0], "msg"), entry[1]);
          }
        } catch (IOException e) {
          throw new InterfaceException("cannot read " + resource + ": " + e, e);
        }
      }
      texts.values().removeIf(text -> text.strip().equals(REMOVED));
      return new Bundle(origin, texts);
    }

    /** Where a jar keeps the definitions of a package. */
    public static String resourceName(String pkg) {
      return "META-INF/belay/interfaces/" + pkg + ".txt";
    }

    /**
     * The definitions that Belay carries for a distribution. Each distribution's folder holds what
     * changed since the one before.
     *
     * @param distro null for an unknown distribution, which gets only the packages that never
     *     changed
     */
    static Optional<Bundle> bundled(@Nullable String distro, String pkg) {
      List<String> all = PackageFinder.DISTROS;
      List<URL> resources =
          all.stream()
              .limit(distro == null ? all.size() : all.indexOf(distro) + 1)
              .map(folder -> bundledIn(folder, pkg))
              .filter(Objects::nonNull)
              .toList();
      boolean neverChanged = resources.size() == 1 && bundledIn(all.get(0), pkg) != null;
      if (resources.isEmpty() || (distro == null && !neverChanged)) {
        return Optional.empty();
      }
      return Optional.of(
          read("the bundled " + (distro == null ? "" : distro + " ") + "definitions", resources));
    }

    private static @Nullable URL bundledIn(String folder, String pkg) {
      return Bundle.class.getResource("/dev/belay/msg/bundled/" + folder + "/" + pkg + ".txt");
    }

    @Override
    public List<TypeName> types() {
      return List.copyOf(texts.keySet());
    }

    @Override
    public Optional<Definition> read(TypeName name) {
      return Optional.ofNullable(texts.get(name))
          .map(text -> new Definition(name, name.pkg() + "/" + name.file(), text));
    }
  }
}
