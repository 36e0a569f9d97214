package dev.belay.msg.plugin;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder under {@code target} that holds only what one execution generates. */
record OutputFolder(Path root) {
  /**
   * Makes the folder hold exactly {@code files}. A file that is already right keeps its time stamp,
   * so that it is not compiled again.
   *
   * @return how many files were written or deleted
   */
  int update(Map<String, String> files) throws IOException {
    Files.createDirectories(root);
    Set<Path> wanted = files.keySet().stream().map(root::resolve).collect(Collectors.toSet());
    int changed = 0;
    try (Stream<Path> present = Files.walk(root)) {
      for (Path stale :
          present.filter(p -> Files.isRegularFile(p) && !wanted.contains(p)).toList()) {
        Files.delete(stale);
        changed++;
      }
    }
    for (Map.Entry<String, String> entry : files.entrySet()) {
      Path file = root.resolve(entry.getKey());
      byte[] content = entry.getValue().getBytes(StandardCharsets.UTF_8);
      if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.write(file, content);
        changed++;
      }
    }
    return changed;
  }
}
