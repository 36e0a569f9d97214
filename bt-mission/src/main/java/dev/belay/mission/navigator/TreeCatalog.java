package dev.belay.mission.navigator;

import dev.belay.core.TreeDocument;
import dev.belay.core.TreeLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the tree that a goal names, by file or by ID. A goal can reach only the configured folders.
 */
final class TreeCatalog {
  private static final int LONGEST_NAME = 4_096;

  /** A file, and one of its trees or else its main one. */
  record Choice(Path file, Optional<String> id) {}

  private final TreeLoader loader;
  private final List<Path> folders;

  TreeCatalog(TreeLoader loader, List<Path> folders) {
    this.loader = loader;
    this.folders = folders;
  }

  /** The tree that a parameter names, which may be anywhere. */
  Choice configured(String name) {
    return isFile(name) && Files.exists(Path.of(name)) ? fileChoice(Path.of(name)) : named(name);
  }

  /**
   * The tree that a goal names.
   *
   * @throws IllegalArgumentException if it is neither in the folders nor the default one
   */
  Choice requested(String name, Choice usual) {
    if (name.length() > LONGEST_NAME) {
      throw new IllegalArgumentException(
          "the name of the tree has over " + LONGEST_NAME + " characters");
    }
    boolean isUsual =
        name.isBlank() || (usual.id.isEmpty() && fileChoice(Path.of(name.strip())).equals(usual));
    return isUsual ? usual : named(name.strip());
  }

  private static boolean isFile(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".xml");
  }

  private static Choice fileChoice(Path file) {
    return new Choice(file.toAbsolutePath().normalize(), Optional.empty());
  }

  private Choice named(String name) {
    if (!isFile(name)) {
      return new Choice(fileWith(name).orElseThrow(() -> missing(name)), Optional.of(name));
    }
    // Compare the path without following links: colcon installs links to the source folder.
    return folders.stream()
        .map(folder -> folder.resolve(name).normalize())
        .filter(file -> folders.stream().anyMatch(file::startsWith) && Files.isRegularFile(file))
        .findFirst()
        .map(TreeCatalog::fileChoice)
        .orElseThrow(() -> missing(name));
  }

  /** The message does not reveal whether such a file exists elsewhere. */
  private IllegalArgumentException missing(String name) {
    return new IllegalArgumentException(
        "there is no tree \"" + name + "\" in the folders of bt_search_directories, " + folders);
  }

  /** Reads a choice's file, and those of the folders that hold the subtrees which it lacks. */
  TreeDocument read(Choice choice) {
    Set<Path> files = new LinkedHashSet<>(List.of(choice.file));
    while (true) {
      TreeDocument document = loader.read(List.copyOf(files));
      if (!files.addAll(
          document.missingTreeIds().stream()
              .sorted()
              .flatMap(id -> fileWith(id).stream())
              .toList())) {
        return document;
      }
    }
  }

  private Optional<Path> fileWith(String id) {
    List<Path> found =
        folders.stream()
            .flatMap(folder -> filesIn(folder).stream())
            .distinct()
            .filter(file -> loader.read(file).treeIds().contains(id))
            .toList();
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          "the tree " + id + " is in both " + found.get(0) + " and " + found.get(1));
    }
    return found.stream().findFirst();
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file ->
                  isFile(file.toString()) && !String.valueOf(file.getFileName()).startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "the folder " + folder + " of bt_search_directories cannot be read: " + e, e);
    }
  }
}
