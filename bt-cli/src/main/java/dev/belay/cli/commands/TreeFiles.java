package dev.belay.cli.commands;

import dev.belay.cli.process.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds the tree files of a folder. */
final class TreeFiles {
  private TreeFiles() {}

  /** The XML files at any depth, sorted by name. Hidden files, such as an editor's, are skipped. */
  static List<Path> in(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new BadInput(folder + (Files.exists(folder) ? " is not a folder" : " does not exist"));
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      files = all.filter(file -> isTree(folder.relativize(file))).sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInput("the folder " + folder + " cannot be read: " + e.getMessage(), e);
    }
    if (files.isEmpty()) {
      throw new BadInput("there is no .xml file in " + folder);
    }
    return files;
  }

  private static boolean isTree(Path relative) {
    String path = "/" + relative;
    return !path.contains("/.") && path.toLowerCase(Locale.ROOT).endsWith(".xml");
  }
}
