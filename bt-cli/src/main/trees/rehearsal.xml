<?xml version="1.0" encoding="UTF-8"?>
<!-- What `prepare` runs to see which classes a mission loads: goals that are halted, and one that succeeds. -->
<root BTCPP_format="4" main_tree_to_execute="Rehearsal">
  <BehaviorTree ID="Rehearsal">
    <Sequence>
      <Script code="turns := 1 + 1"/>
      <FollowJointTrajectory joints="shoulder;elbow;wrist" positions="0;0;0" duration="0.1" discovery_timeout="30000"/>
      <Parallel success_count="1">
        <NavigateToPose goal="1;0;0"/>
        <RosAction action_name="spin" type="nav2_msgs/action/Spin" goal.target_yaw="{turns}" _skipIf="turns > 1"/>
        <FollowJointTrajectory joints="shoulder;elbow;wrist" positions="1;0;0" duration="5"/>
        <Sleep msec="300"/>
      </Parallel>
    </Sequence>
  </BehaviorTree>

  <!-- For a start as on a robot, with a guardian. -->
  <BehaviorTree ID="Start">
    <AlwaysSuccess/>
  </BehaviorTree>
</root>
