package dev.belay.rcljava.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
  @TempDir Path root;

  private Path file(String path) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.createFile(file);
  }

  private Installation sourced() {
    return Installation.sourced(
        Map.of("AMENT_PREFIX_PATH", root + "/top::" + root + "/gone:" + root + "/base"));
  }

  @Test
  void takesEachPackageFromTheFirstPrefixAndLeavesLoggingOut() throws IOException {
    Path overlaid = file("top/share/std_msgs/java/std_msgs_messages.jar");
    Path rcljava = file("base/share/rcljava/java/rcljava.jar");
    Path lang = file("base/share/rcljava_common/java/commons-lang3-3.7.jar");
    Path common = file("base/share/rcljava_common/java/rcljava_common.jar");
    file("base/share/rcljava_common/java/slf4j-api-1.7.21.jar");
    file("base/share/rcljava/java/rcljava-source.jar");
    file("base/share/std_msgs/java/std_msgs_messages.jar");
    file("base/share/an_app/java/an_app.jar");

    assertThat(sourced().jars()).containsExactly(overlaid, rcljava, lang, common);
  }

  @Test
  void findsALibraryInTheFirstPrefixThatHasIt() throws IOException {
    Path first = file("top/lib/jni/liba.so");
    file("base/lib/jni/liba.so");
    Path only = file("base/lib/jni/libb.so");

    assertThat(sourced().library("a")).contains(first);
    assertThat(sourced().library("b")).contains(only);
    assertThat(sourced().library("c")).isEmpty();
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    assertThatThrownBy(() -> Installation.sourced(Map.of()).jars())
        .hasMessageContaining("AMENT_PREFIX_PATH is not set");
    assertThatThrownBy(() -> sourced().jars()).hasMessageContaining("java/rcljava.jar");
    file("base/share/rcljava/java/rcljava.jar");
    assertThatThrownBy(() -> sourced().jars()).hasMessageContaining("java/rcljava_common.jar");
  }
}
