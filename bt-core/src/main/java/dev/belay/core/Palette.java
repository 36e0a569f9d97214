package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.load.Place;
import dev.belay.core.load.XmlFiles;
import dev.belay.core.xml.XmlElement;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes and reads {@code TreeNodesModel}, the list of node types that Groot2 uses. */
public final class Palette {

  /** C++ names, which are the ones that Groot2 knows. */
  private static final Map<String, Class<?>> TYPES =
      Map.of(
          "int", Integer.class,
          "long", Long.class,
          "double", Double.class,
          "float", Float.class,
          "bool", Boolean.class,
          "std::string", String.class);

  private Palette() {}

  /** A whole document that has only the model, for Groot2 to import. */
  public static String toXml(Collection<NodeType> types) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n"
        + modelElement(types)
        + "</root>\n";
  }

  /** The {@code <TreeNodesModel>} element alone, indented to stand in a {@code <root>}. */
  public static String modelElement(Collection<NodeType> types) {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartElement("TreeNodesModel");
      for (NodeType type : types) {
        writeType(xml, type);
      }
      xml.writeCharacters("\n  ");
      xml.writeEndElement();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("cannot write to a string", e);
    }
    return "  " + text + "\n";
  }

  private static void writeType(XMLStreamWriter xml, NodeType type) throws XMLStreamException {
    xml.writeCharacters("\n    ");
    if (type.ports().isEmpty()) {
      xml.writeEmptyElement(type.kind().tag());
      xml.writeAttribute(Attributes.ID, type.id());
      return;
    }
    xml.writeStartElement(type.kind().tag());
    xml.writeAttribute(Attributes.ID, type.id());
    for (var listed : type.portDirections().entrySet()) {
      Port<?> port = listed.getKey();
      xml.writeCharacters("\n      ");
      xml.writeStartElement(
          switch (listed.getValue()) {
            case IN -> "input_port";
            case OUT -> "output_port";
            case INOUT -> "inout_port";
          });
      xml.writeAttribute(Attributes.NAME, port.name());
      if (port.type() != Object.class) {
        xml.writeAttribute("type", port.type() == String.class ? "std::string" : port.typeName());
      }
      if (port.defaultText().isPresent()) {
        xml.writeAttribute("default", port.defaultText().get());
      }
      xml.writeCharacters(port.description());
      xml.writeEndElement();
    }
    xml.writeCharacters("\n    ");
    xml.writeEndElement();
  }

  /** The types in a models file; throws {@link LoadException}. */
  static List<NodeType> read(Path file) {
    var findings = new Findings();
    var whole = new Place(file.toString(), 0);
    String text = XmlFiles.read(file, whole, findings);
    XmlElement root = text == null ? null : XmlFiles.parse(text, whole.file(), findings);
    List<NodeType> types = new ArrayList<>();
    if (root != null) {
      List<XmlElement> models =
          Stream.concat(Stream.of(root), root.children().stream())
              .filter(element -> element.tag().equals("TreeNodesModel"))
              .toList();
      if (models.isEmpty()) {
        findings.fatal(whole, "the file has no <TreeNodesModel>", "");
      }
      models.forEach(model -> readTypes(model, whole.file(), types, findings));
    }
    if (findings.has(Level.FATAL)) {
      throw new LoadException(Diagnostic.of(findings));
    }
    return types;
  }

  private static void readTypes(
      XmlElement model, String file, List<NodeType> types, Findings findings) {
    for (XmlElement element : model.children()) {
      NodeKind kind = NodeKind.ofTag(element.tag());
      String id = element.attribute(Attributes.ID);
      if (kind == null || kind == NodeKind.SUBTREE) {
        continue;
      }
      if (id == null || id.isBlank()) {
        findings.fatal(
            new Place(file, element.line()), "<" + element.tag() + "> has no ID", "add ID=\"...\"");
      } else {
        types.add(
            NodeType.of(id, kind, NodeType.Origin.MODEL, Assembler.Placeholder::new)
                .withPorts(readPorts(element)));
      }
    }
  }

  private static List<Port<?>> readPorts(XmlElement type) {
    List<Port<?>> ports = new ArrayList<>();
    for (XmlElement port : type.children()) {
      String name = port.attribute(Attributes.NAME);
      if (Attributes.PORT_TAGS.contains(port.tag())
          && name != null
          && Attributes.isPortName(name)) {
        Class<?> valueType = TYPES.getOrDefault("" + port.attribute("type"), Object.class);
        var signature = new Port.Signature(name, valueType, null, port.text());
        String key = Attributes.keyOfPort(name, "" + port.attribute("default"), false);
        if (!port.tag().equals("output_port")) {
          ports.add(new Input<>(signature, key, null, false));
        }
        if (!port.tag().equals("input_port")) {
          ports.add(new Output<>(signature, key));
        }
      }
    }
    return ports;
  }
}
