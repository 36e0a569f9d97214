<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="laps := 0"/>
      <Repeat num_cycles="3">
        <SubTree ID="Lap" count="{laps}" pause="20"/>
      </Repeat>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Lap">
    <Sleep msec="{pause}" _onSuccess="count += 1"/>
  </BehaviorTree>
</root>
