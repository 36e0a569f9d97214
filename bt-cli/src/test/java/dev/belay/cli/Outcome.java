package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a command that was run in this JVM printed and returned. */
record Outcome(int status, String out, String err) {
  /** One that joins a graph finds nobody, and sends nothing to the network. */
  static Outcome of(Object... arguments) {
    return in(Map.of("ROS_AUTOMATIC_DISCOVERY_RANGE", "OFF"), arguments);
  }

  static Outcome in(Map<String, String> environment, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    List<String> words = Stream.of(arguments).map(String::valueOf).toList();
    int status = Belay.execute(words, environment, new PrintWriter(out), new PrintWriter(err));
    return new Outcome(status, out.toString(), err.toString());
  }

  /** Writes a tree whose root is on line 3. */
  static Path tree(Path file, String root) throws IOException {
    String id = file.getFileName().toString().replace(".xml", "");
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file,
        "<root BTCPP_format='4'>\n<BehaviorTree ID='%s'>\n%s\n</BehaviorTree>\n</root>"
            .formatted(id, root));
  }

  Outcome succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  /** Status 2, these words, and no sign of Java. */
  Outcome refused(String... words) {
    assertThat(status).as(out + err).isEqualTo(2);
    assertThat(err).contains(words).doesNotContain("Exception", "\tat ");
    return this;
  }
}
