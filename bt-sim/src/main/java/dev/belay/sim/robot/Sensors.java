package dev.belay.sim.robot;

import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseWithCovariance;
import dev.belay.interfaces.geometry_msgs.Transform;
import dev.belay.interfaces.geometry_msgs.TransformStamped;
import dev.belay.interfaces.geometry_msgs.Twist;
import dev.belay.interfaces.geometry_msgs.TwistWithCovariance;
import dev.belay.interfaces.geometry_msgs.Vector3;
import dev.belay.interfaces.nav_msgs.MapMetaData;
import dev.belay.interfaces.nav_msgs.OccupancyGrid;
import dev.belay.interfaces.nav_msgs.Odometry;
import dev.belay.interfaces.sensor_msgs.BatteryState;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.interfaces.std_msgs.Bool;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.interfaces.tf2_msgs.TFMessage;
import dev.belay.ros2.transport.Qos;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Publishes the robot's transforms, odometry, joints, battery and map. */
final class Sensors {
  private static final PlanarPose ORIGIN = new PlanarPose(0, 0, 0);
  private static final double CELL = 0.1;
  private static final int OCCUPIED = 100;
  private static final double EMPTY_VOLTS = 21;
  private static final double FULL_VOLTS = 25.2;

  private final Endpoints endpoints;
  private final World world;
  private final List<Runnable> periodic;
  private final Runnable map;

  Sensors(Endpoints endpoints) {
    this.endpoints = endpoints;
    world = endpoints.world;
    periodic =
        List.of(
            endpoints.topic(TFMessage.TYPE, "/tf", Qos.DEFAULT, this::transforms),
            endpoints.topic(Odometry.TYPE, "odom", Qos.DEFAULT, this::odometry),
            endpoints.topic(JointState.TYPE, "joint_states", Qos.DEFAULT, this::joints),
            endpoints.topic(BatteryState.TYPE, "/battery_status", Qos.DEFAULT, this::battery),
            endpoints.topic(
                Bool.TYPE,
                "emergency_stop",
                Qos.DEFAULT,
                () -> new Bool(world.faults.contains(Fault.EMERGENCY_STOP))));
    var mount = new TFMessage(List.of(transform(Wire.FOOTPRINT, Wire.BASE, ORIGIN)));
    endpoints.topic(TFMessage.TYPE, "/tf_static", Qos.LATCHED, () -> mount).run();
    map = endpoints.topic(OccupancyGrid.TYPE, "map", Qos.LATCHED, this::grid);
  }

  void publishState() {
    periodic.forEach(Runnable::run);
  }

  void publishMap() {
    map.run();
  }

  private TFMessage transforms() {
    return new TFMessage(
        List.of(
            transform(Wire.MAP, Wire.ODOM, ORIGIN),
            transform(Wire.ODOM, Wire.FOOTPRINT, world.base.pose)));
  }

  private TransformStamped transform(String parent, String child, PlanarPose pose) {
    var shift = new Vector3(pose.x(), pose.y(), 0);
    return new TransformStamped(
        endpoints.header(parent), child, new Transform(shift, Wire.pose(pose).orientation()));
  }

  private Odometry odometry() {
    Base base = world.base;
    var twist = new Twist(new Vector3(base.speed, 0, 0), new Vector3(0, 0, base.turnRate));
    return new Odometry(
        endpoints.header(Wire.ODOM),
        Wire.FOOTPRINT,
        PoseWithCovariance.builder().pose(Wire.pose(base.pose)).build(),
        TwistWithCovariance.builder().twist(twist).build());
  }

  private JointState joints() {
    Map<String, Double> all = new LinkedHashMap<>(world.joints);
    all.put("gripper", world.gripper);
    return JointState.builder()
        .header(endpoints.header(""))
        .name(List.copyOf(all.keySet()))
        .position(List.copyOf(all.values()))
        .build();
  }

  private BatteryState battery() {
    int status = BatteryState.POWER_SUPPLY_STATUS_DISCHARGING;
    if (world.isDocked()) {
      status =
          world.battery < 1
              ? BatteryState.POWER_SUPPLY_STATUS_CHARGING
              : BatteryState.POWER_SUPPLY_STATUS_FULL;
    }
    return BatteryState.builder()
        .header(endpoints.header(""))
        .percentage((float) world.battery)
        .voltage((float) (EMPTY_VOLTS + (FULL_VOLTS - EMPTY_VOLTS) * world.battery))
        .powerSupplyStatus(status)
        .present(true)
        .build();
  }

  private OccupancyGrid grid() {
    Box room = world.map.room();
    Box inside = room.grown(-CELL);
    long width = Math.round((room.maxX() - room.minX()) / CELL);
    long height = Math.round((room.maxY() - room.minY()) / CELL);
    List<Integer> cells = new ArrayList<>();
    for (int row = 0; row < height; row++) {
      for (int column = 0; column < width; column++) {
        var centre =
            new PlanarPose(
                room.minX() + (column + 0.5) * CELL, room.minY() + (row + 0.5) * CELL, 0);
        boolean free = inside.contains(centre);
        for (Box box : world.map.obstacles()) {
          free &= !box.contains(centre);
        }
        cells.add(free ? 0 : OCCUPIED);
      }
    }
    Header header = endpoints.header(Wire.MAP);
    Pose origin = Wire.pose(new PlanarPose(room.minX(), room.minY(), 0));
    return new OccupancyGrid(
        header, new MapMetaData(header.stamp(), (float) CELL, width, height, origin), cells);
  }
}
