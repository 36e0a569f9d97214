package dev.belay.core.load;

import dev.belay.core.text.Wording;
import dev.belay.core.xml.XmlElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a {@link NodeDefinition}, and reports what is wrong with it wherever it is used. */
final class DefinitionReader {
  private DefinitionReader() {}

  /** Adds the definition of a model that has these nodes in it, at least one. */
  static void read(
      String id, XmlElement model, List<Declaration> nodes, Library library, Findings findings) {
    Declaration body = nodes.get(0);
    Map<String, NodeDefinition.OwnPort> ports = new LinkedHashMap<>();
    for (XmlElement port : model.children()) {
      String name = port.attribute(Attributes.NAME);
      if (Attributes.PORT_TAGS.contains(port.tag())
          && name != null
          && Attributes.isPortName(name)) {
        ports.put(
            name,
            new NodeDefinition.OwnPort(
                port.tag().equals("output_port"), port.attribute("default")));
      }
    }
    var definition = new NodeDefinition(id, ports, body);
    String problem = problemOf(definition, nodes.size(), library);
    if (problem == null) {
      library.definitions.put(id, definition);
    } else {
      findings.fatal(body.place(), "the model of " + Wording.quote(id) + " " + problem, "");
    }
  }

  private static @Nullable String problemOf(NodeDefinition definition, int nodes, Library library) {
    Declaration body = definition.body();
    if (nodes > 1 || !body.children().isEmpty() || body.subtreeTag() != null) {
      return "must hold one leaf; for more, write a tree";
    }
    if (library.vocabulary.of(definition.id(), false) == Vocabulary.Meaning.BUILT_IN) {
      return "has the ID of a built-in node";
    }
    if (definition.ports().size() + body.attributeCount() > NodeDefinition.MAX_ATTRIBUTES) {
      return "has more than " + NodeDefinition.MAX_ATTRIBUTES + " ports and attributes";
    }
    NodeDefinition earlier = library.definitions.get(definition.id());
    if (earlier != null && !earlier.saysTheSameAs(definition)) {
      return "differs from the one at " + earlier.body().place();
    }
    for (var attribute : body.attributesAsText(name -> true).entrySet()) {
      String name = attribute.getKey();
      if (Attributes.CONDITIONS.contains(name)) {
        return "has " + name + "; put that on the node's uses";
      }
      String key =
          Attributes.isPortName(name)
              ? Attributes.keyOfPort(name, attribute.getValue(), false)
              : null;
      if (key != null && !key.startsWith("@") && definition.portOf(key) == null) {
        return "has no port "
            + Wording.quote(key)
            + "; "
            + Wording.didYouMean(key, definition.ports().keySet(), "declare it");
      }
    }
    return null;
  }
}
