package dev.belay.it.docs;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import dev.belay.it.docs.Page.Sample;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles samples as a reader would paste them. One is classes, or members if it starts with an
 * annotation, or else statements. A page's samples share a package, away from Belay's own.
 */
final class JavaSamples {
  static final String RCLJAVA_PREFIXES = System.getProperty("rcljava.prefix", "");

  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
  private static final Pattern CLASS =
      Pattern.compile("(public |final )*(class|record|interface|enum) ");

  private static final String IMPORTS =
      """
      import static org.assertj.core.api.Assertions.*;
      import static org.junit.jupiter.api.Assertions.*;
      import dev.belay.core.*;
      import dev.belay.interfaces.control_msgs.*;
      import dev.belay.interfaces.example_interfaces.*;
      import dev.belay.interfaces.geometry_msgs.*;
      import dev.belay.interfaces.nav2_msgs.*;
      import dev.belay.interfaces.std_msgs.Float64;
      import dev.belay.mission.*;
      import dev.belay.mission.navigator.*;
      import dev.belay.monitor.*;
      import dev.belay.msg.*;
      import dev.belay.nav2.*;
      import dev.belay.ros2.*;
      import dev.belay.ros2.action.*;
      import dev.belay.ros2.guardian.*;
      import dev.belay.ros2.node.*;
      import dev.belay.ros2.nodes.*;
      import dev.belay.ros2.tf.*;
      import dev.belay.ros2.transport.*;
      import dev.belay.sim.kit.*;
      import dev.belay.sim.robot.*;
      import java.net.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.atomic.*;
      import org.junit.jupiter.api.Test;
      import org.junit.jupiter.api.extension.RegisterExtension;
      """;

  private static final String RCLJAVA_IMPORTS =
      """
      import dev.belay.rcljava.binding.RclJava;
      import dev.belay.rcljava.mapping.RclJavaTypes;
      import example_interfaces.action.Fibonacci_Feedback;
      import example_interfaces.action.Fibonacci_Goal;
      import example_interfaces.action.Fibonacci_Result;
      import org.ros2.rcljava.RCLJava;
      import org.ros2.rcljava.node.Node;
      """;

  /** What statements may use without declaring it. */
  private static final String GIVEN =
      """
      AtomicInteger docked; Interfaces interfaces; NodeRegistry registry; RosContext ros; Tree tree;
      Transport transport; TransportOptions options; String[] args; BelayNode belay;
      """;

  private JavaSamples() {}

  static boolean needsRclJava(Sample sample) {
    return sample.text().contains("RCLJava");
  }

  /** The compiler's errors and warnings, each with its page and line. */
  static List<String> faults(List<Sample> samples) throws IOException {
    var found = new DiagnosticCollector<JavaFileObject>();
    var options = List.of("-proc:none", "-classpath", classPath());
    var sources = samples.stream().map(Source::new).toList();
    var task =
        ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, sources);
    ((JavacTask) task).analyze();
    return found.getDiagnostics().stream()
        .map(
            fault ->
                (fault.getSource() instanceof Source source ? source.sample.page() : "javac")
                    + ":"
                    + fault.getLineNumber()
                    + ": "
                    + fault.getMessage(Locale.ROOT))
        .toList();
  }

  static String classPath() {
    StringBuilder path = new StringBuilder(System.getProperty("java.class.path"));
    for (String prefix : RCLJAVA_PREFIXES.split(":", -1)) {
      path.append(':').append(prefix).append("/share/rcljava/java/rcljava.jar");
      path.append(':')
          .append(prefix)
          .append("/share/example_interfaces/java/example_interfaces_messages.jar");
      path.append(':').append(prefix).append("/share/rcljava_common/java/rcljava_common.jar");
    }
    return path.toString();
  }

  private static final class Source extends SimpleJavaFileObject {
    private final Sample sample;

    Source(Sample sample) {
      super(URI.create("sample:/" + sample), Kind.SOURCE);
      this.sample = sample;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }

    /** All that is added stands on the first line, so that the rest keep their page's numbers. */
    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
      String body = IMPORT.matcher(sample.text()).replaceAll("");
      String wrapper = "class Line" + sample.line() + " {";
      String opening = "";
      String closing = "";
      if (body.strip().startsWith("@")) {
        opening = wrapper;
        closing = "}";
      } else if (!CLASS.matcher(body.strip()).lookingAt()) {
        opening = wrapper + GIVEN + "void run() throws Exception {";
        closing = "}}";
      }
      String head =
          Stream.of(
                  Stream.of("package " + sample.page().replaceAll("\\W", "_") + ";", IMPORTS),
                  IMPORT.matcher(sample.text()).results().map(MatchResult::group),
                  Stream.of(needsRclJava(sample) ? RCLJAVA_IMPORTS : "", opening))
              .flatMap(parts -> parts)
              .collect(joining());
      return head.replace('\n', ' ') + "\n".repeat(sample.line() - 1) + body + closing;
    }
  }
}
