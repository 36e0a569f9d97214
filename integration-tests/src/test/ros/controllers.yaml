# Only what differs from the defaults.
controller_manager:
  ros__parameters:
    # Mock hardware jumps to any position. With this it keeps to the speeds in arm.urdf.
    enforce_command_limits: true
    joint_state_broadcaster:
      type: joint_state_broadcaster/JointStateBroadcaster
    arm_controller:
      type: joint_trajectory_controller/JointTrajectoryController
    position_gripper:
      type: position_controllers/GripperActionController
    effort_gripper:
      type: effort_controllers/GripperActionController
    parallel_gripper:
      type: parallel_gripper_action_controller/GripperActionController

arm_controller:
  ros__parameters:
    joints: [waist, shoulder, elbow, roll, pitch, twist]
    command_interfaces: [position]
    state_interfaces: [position, velocity]

position_gripper:
  ros__parameters:
    joint: position_finger
    goal_tolerance: 0.001

effort_gripper:
  ros__parameters:
    joint: effort_finger
    allow_stalling: true
    stall_timeout: 3.0
    gains:
      effort_finger: {p: 10000.0}

parallel_gripper:
  ros__parameters:
    joint: parallel_finger
    goal_tolerance: 0.001
