package dev.belay.sim.robot;

import java.util.List;

/**
 * The room that the robot drives in.
 *
 * @param room the walls
 * @param obstacles what the planner knows of and steers around
 * @param dock where the robot stands while it charges
 */
public record FloorMap(Box room, List<Box> obstacles, PlanarPose dock) {
  /** The radius of the round base, in metres. */
  public static final double ROBOT_RADIUS = 0.2;

  /** A room of 12 by 12 m around the origin, with a shelf, a table and a dock. */
  public static final FloorMap DEFAULT =
      new FloorMap(
          new Box(-6, -6, 6, 6),
          List.of(new Box(3.5, -1.5, 4, 1.5), new Box(-4.5, 3.5, -3, 4.5)),
          new PlanarPose(-0.5, 0, Math.PI));

  public FloorMap {
    obstacles = List.copyOf(obstacles);
  }

  /** Whether the base fits at a place. */
  public boolean isFree(PlanarPose pose) {
    return room.grown(-ROBOT_RADIUS).contains(pose)
        && obstacles.stream().noneMatch(box -> box.grown(ROBOT_RADIUS).contains(pose));
  }
}
