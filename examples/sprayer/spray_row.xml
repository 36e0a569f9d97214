<?xml version="1.0" encoding="UTF-8"?>
<!-- Sprays while the robot drives along a row. Whichever ends first, the other is cancelled. -->
<root BTCPP_format="4">
  <BehaviorTree ID="SprayRow">
    <Parallel success_count="1" failure_count="1">
      <NavigateToPose goal="2;0;0"/>
      <Spray litres="5" reserve="0.1" error_msg="{why}"/>
    </Parallel>
  </BehaviorTree>
</root>
