package dev.belay.it.monitor;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Transform;
import dev.belay.interfaces.geometry_msgs.TransformStamped;
import dev.belay.interfaces.geometry_msgs.Vector3;
import dev.belay.interfaces.nav_msgs.MapMetaData;
import dev.belay.interfaces.nav_msgs.OccupancyGrid;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.interfaces.tf2_msgs.TFMessage;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.transport.Qos;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The map of a robot that is known only by its topics. */
class MapPageTest extends OnPage {
  private static Header in(String frame) {
    return Header.builder().frameId(frame).build();
  }

  private static Pose at(double x, double y) {
    return new Pose(new Point(x, y, 0), Geometry.heading(0));
  }

  private static TFMessage link(String parent, String child, double x, double y) {
    var transform = new Transform(new Vector3(x, y, 0), Geometry.heading(0));
    return new TFMessage(List.of(new TransformStamped(in(parent), child, transform)));
  }

  @Test
  void mapRobotAndPlanAreDrawnInOneFrameUntilTheTransformIsStale() throws IOException {
    // It is shown at half its size, and a single cell must survive that.
    byte[] cells = new byte[2000 * 100];
    cells[99 * 2000 + 7] = 100;
    var info = MapMetaData.builder().width(2000).height(100).resolution(0.05f).origin(at(-10, -2));
    bench
        .publisher(OccupancyGrid.TYPE, "map", Qos.LATCHED)
        .publish(OccupancyGrid.builder().header(in("map")).info(info.build()).data(cells).build());
    bench.publisher(TFMessage.TYPE, "/tf_static", Qos.LATCHED).publish(link("map", "odom", 1, 0));
    var tf = bench.publisher(TFMessage.TYPE, "/tf");
    var plan = bench.publisher(Path.TYPE, "plan");
    openLive();
    Tree tree = start(bench.tree("<Sleep msec='99000'/>"), ofSeconds(1));

    tf.publish(link("odom", "base_link", 2, 0.5));
    List<PoseStamped> poses =
        List.of(new PoseStamped(in("odom"), at(2, 0.5)), new PoseStamped(in("odom"), at(5, 1)));
    plan.publish(new Path(in("odom"), poses));
    bench.tickFor(tree, ofSeconds(1));

    browser.expect("#position", "3.00, 0.50 m");
    browser.expect("#map .plan[points='3,-0.5 6,-1'], #map image[width='100'][height='5']", "", "");
    assertThat(browser.attribute("#map g:has(> image)", "transform"))
        .startsWith("translate(-10 2)");
    String png = browser.attribute("#map image", "href").replaceFirst(".*,", "");
    BufferedImage map = ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(png)));
    assertThat(List.of(map.getRGB(3, 0) >>> 24, map.getRGB(4, 0) >>> 24, map.getRGB(3, 49) >>> 24))
        .containsExactly(255, 0, 0);

    bench.tickFor(tree, ofSeconds(6));
    browser.expect("#position, #map .robot", "position unknown");
  }
}
