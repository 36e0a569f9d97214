<?xml version="1.0" encoding="UTF-8"?>
<!--
  The base drives to a shelf while the arm reaches out. A monitor sees the robot come near a spill and ends the
  Parallel, which cancels both goals. Once both have stopped, the robot folds its arm and goes to its dock.

  belay demo
-->
<root BTCPP_format="4" main_tree_to_execute="Demo">
  <BehaviorTree ID="Demo">
    <Sequence name="mission">
      <Parallel name="fetch" success_count="1" failure_count="1">
        <NavigateToPose name="drive_to_shelf" goal="3;0;0"/>
        <FollowJointTrajectory name="reach_out" joints="shoulder;elbow;wrist" positions="1.2;-0.9;0.6" duration="8"/>
        <WaitUntil name="monitor">
          <GoalReached name="near_the_spill" goal="1.5;0;0" tolerance="0.8"/>
        </WaitUntil>
      </Parallel>
      <Parallel name="go_home">
        <NavigateToPose name="dock" goal="-0.5;0;3.1416"/>
        <FollowJointTrajectory name="fold_arm" joints="shoulder;elbow;wrist" positions="0;0;0" duration="2"/>
      </Parallel>
    </Sequence>
  </BehaviorTree>
</root>
