# Belay's parameters, at their defaults. Times are in milliseconds, but for transform_tolerance.
/**:
  ros__parameters:
    tick_period: 10
    halt_budget: 50
    stop_timeout: 3000
    startup_timeout: 60000
    lease: 2000
    # As for Nav2's bt_navigator.
    global_frame: map
    robot_base_frame: base_link
    odom_topic: odom
    transform_tolerance: 0.1
    goal_reached_tol: 0.25
