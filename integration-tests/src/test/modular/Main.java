package modular;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.mission.BelayNode;
import dev.belay.monitor.Monitor;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Finds the transport, the guardian and the monitor's libraries with no option but the module path. */
public final class Main {
  public static void main(String[] arguments) throws IOException {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (BelayNode node =
        BelayNode.builder("modular")
            .interfaces(Interfaces.bundled(Distro.JAZZY))
            .reach(Reach.Isolated.fresh())
            .monitor(Monitor.builder().page(anyPort).groot2(anyPort))
            .start()) {
      System.out.println(node.start(Path.of(arguments[0])).await());
      try (InputStream page = node.monitor().orElseThrow().page().orElseThrow().toURL().openStream()) {
        String html = new String(page.readAllBytes(), UTF_8);
        System.out.println("the page has d3-hierarchy: " + html.contains("d3-hierarchy"));
      }
    }
  }
}
