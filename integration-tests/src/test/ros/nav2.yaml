# Only what differs from the servers' defaults.
controller_server:
  ros__parameters:
    FollowPath:
      plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
    # A controller that gave up after a stall would stop the base, and so do Belay's job.
    costmap_update_timeout: 5.0
    failure_tolerance: 5.0

# The base has no sensors.
local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      rolling_window: true
      plugins: [inflation]
      inflation:
        plugin: nav2_costmap_2d::InflationLayer

global_costmap:
  global_costmap:
    ros__parameters:
      plugins: [map]
      map:
        plugin: nav2_costmap_2d::StaticLayer

# Room for a busy machine.
bt_navigator:
  ros__parameters:
    wait_for_service_timeout: 20000

behavior_server:
  ros__parameters:
    transform_tolerance: 1.0

lifecycle_manager:
  ros__parameters:
    autostart: true
    bond_timeout: 30.0
