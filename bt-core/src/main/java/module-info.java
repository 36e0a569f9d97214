/** The tree engine, scripts and XML. It knows nothing of ROS. */
module dev.belay.core {
  requires transitive org.jspecify;
  requires java.xml;
  requires org.slf4j;

  exports dev.belay.core;
  exports dev.belay.core.time;
  exports dev.belay.core.value;

  uses dev.belay.core.NodePlugin;
  uses dev.belay.core.NodeRegistry.BuiltIns;

  provides dev.belay.core.NodeRegistry.BuiltIns with
      dev.belay.core.nodes.BuiltInNodes;
}
