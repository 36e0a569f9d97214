<root BTCPP_format="4">
  <BehaviorTree ID="Main"><GoTo pose="0.3;0;0"/></BehaviorTree>
</root>
