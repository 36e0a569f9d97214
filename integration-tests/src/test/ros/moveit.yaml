# What MoveIt's setup assistant would be asked for. The descriptions come from the base's topics.
/**:
  ros__parameters:
    robot_description_kinematics:
      arm:
        kinematics_solver: kdl_kinematics_plugin/KDLKinematicsPlugin
    robot_description_planning:
      joint_limits:
        waist: {has_acceleration_limits: true, max_acceleration: 2.0}
        shoulder: {has_acceleration_limits: true, max_acceleration: 2.0}
        elbow: {has_acceleration_limits: true, max_acceleration: 2.0}
        roll: {has_acceleration_limits: true, max_acceleration: 2.0}
        pitch: {has_acceleration_limits: true, max_acceleration: 2.0}
        twist: {has_acceleration_limits: true, max_acceleration: 2.0}

    planning_pipelines: [ompl]
    default_planning_pipeline: ompl
    ompl:
      planning_plugins: [ompl_interface/OMPLPlanner]
      request_adapters:
        - default_planning_request_adapters/ResolveConstraintFrames
        - default_planning_request_adapters/ValidateWorkspaceBounds
        - default_planning_request_adapters/CheckStartStateBounds
        - default_planning_request_adapters/CheckStartStateCollision
      response_adapters:
        - default_planning_response_adapters/AddTimeOptimalParameterization
        - default_planning_response_adapters/ValidateSolution

    allow_trajectory_execution: true
    moveit_controller_manager: moveit_simple_controller_manager/MoveItSimpleControllerManager
    moveit_simple_controller_manager:
      controller_names: [arm_controller]
      arm_controller:
        type: FollowJointTrajectory
        action_ns: follow_joint_trajectory
        default: true
        joints: [waist, shoulder, elbow, roll, pitch, twist]
