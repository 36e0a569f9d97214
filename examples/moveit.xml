<?xml version="1.0" encoding="UTF-8"?>
<!--
  Picks a part with MoveIt. Both ways are planned before the arm moves, so it never grasps a part that it cannot bring
  back. Whatever happens, it folds up at the end.
-->
<root BTCPP_format="4" main_tree_to_execute="Pick">
  <BehaviorTree ID="Pick">
    <TryFinally>
      <Sequence>
        <PlanToPose name="plan_there" group="arm" link="tool" frame="base_link" position="0.5;0.2;0.4" rpy="0;0;45deg"
                    velocity_scaling="0.3" plan="{there}"/>
        <PlanToJoints name="plan_back" group="arm" joints="shoulder;elbow;wrist" positions="-60deg;90deg;0"
                      after="{there}" plan="{back}"/>
        <ExecutePlan name="reach" plan="{there}"/>
        <GripperCommand name="grasp" position="0.02" max_effort="20"/>
        <ExecutePlan name="carry" plan="{back}"/>
        <GripperCommand name="release" position="0.08" max_effort="20"/>
      </Sequence>
      <MoveToJoints name="fold" group="arm" joints="shoulder;elbow;wrist" positions="0;0;0" velocity_scaling="0.3"/>
    </TryFinally>
  </BehaviorTree>
</root>
