package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
  private static final Optional<String> JAZZY = Optional.of("9.2");

  @TempDir Path prefix;

  private Installation sourced(String rmw) throws IOException {
    Files.writeString(
        Files.createDirectories(prefix.resolve("share/rcl")).resolve("package.xml"),
        "<?xml version='1.0'?><package><version>9.2.7</version></package>");
    return new Installation(
        Map.of(
            "AMENT_PREFIX_PATH",
            "/nowhere:" + prefix,
            "LD_LIBRARY_PATH",
            prefix.toString(),
            "RMW_IMPLEMENTATION",
            rmw));
  }

  @Test
  void saysHowToGetABridgeThatFits() throws IOException {
    assertThat(sourced("").whyNot(JAZZY)).isEmpty();
    assertThat(sourced("").whyNot(Optional.empty()).orElseThrow())
        .contains("built without ROS 2", "make build");
    assertThat(sourced("").whyNot(Optional.of("5.3")).orElseThrow())
        .contains("for rcl 5.3, but 9.2", "make build");
    assertThat(new Installation(Map.of()).whyNot(JAZZY).orElseThrow())
        .endsWith("source its setup file");
    assertThat(new Installation(Map.of()).whyNot(Optional.empty()).orElseThrow())
        .contains("source", "make build");
  }

  @Test
  void theMiddlewareMustBeInstalled() throws IOException {
    assertThat(sourced("rmw_x").whyNot(JAZZY).orElseThrow()).contains("librmw_x.so");

    Files.createFile(prefix.resolve("librmw_x.so"));

    assertThat(sourced("rmw_x").whyNot(JAZZY)).isEmpty();
  }
}
