<?xml version="1.0" encoding="UTF-8"?>
<!--
  Carries a part from one place to another. The arm gets ready while the base drives, and if either fails, the other is
  cancelled.
-->
<root BTCPP_format="4" main_tree_to_execute="PickAndPlace">
  <BehaviorTree ID="PickAndPlace">
    <Sequence>
      <SubTree ID="DriveAndReach" name="to_the_part" place="1;0;0" arm="0.9;-0.6;0.3"/>
      <!-- Halted half closed, the gripper opens again. -->
      <GripperCommand name="grasp" position="0.02" max_effort="20" halt_position="0.08"/>
      <SubTree ID="DriveAndReach" name="to_the_bin" place="1;1;1.57" arm="0.4;-1.1;0.7"/>
      <GripperCommand name="release" position="0.08" max_effort="20"/>
      <FollowJointTrajectory name="fold_arm" joints="shoulder;elbow;wrist" positions="0;0;0" duration="1.5"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="DriveAndReach">
    <Parallel success_count="2" failure_count="1">
      <NavigateToPose name="drive" goal="{place}"/>
      <FollowJointTrajectory name="reach" joints="shoulder;elbow;wrist" positions="{arm}" duration="2.5"/>
    </Parallel>
  </BehaviorTree>
</root>
