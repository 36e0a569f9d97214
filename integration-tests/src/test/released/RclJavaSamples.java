// The Java samples in the manual of 513fb56, word for word. Never change them to suit Belay.
import dev.belay.ros2.transport.*;
import dev.belay.rcljava.binding.RclJava;
import org.ros2.rcljava.RCLJava;
import org.ros2.rcljava.node.Node;

class RclJavaSamples {
  static void named(TransportOptions options) throws Exception {
    Transport transport = TransportProvider.named("rcljava").open(options);
  }

  static void onANode() throws Exception {
    RCLJava.rclJavaInit();
    Node node = RCLJava.createNode("my_robot");
    Transport transport = RclJava.transportOn(node);
  }
}
