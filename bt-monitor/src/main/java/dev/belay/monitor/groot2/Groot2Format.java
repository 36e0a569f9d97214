package dev.belay.monitor.groot2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeKind;
import dev.belay.core.Palette;
import dev.belay.core.Status;
import dev.belay.core.Subtree;
import dev.belay.core.Tree;
import dev.belay.monitor.trace.TreeDescription;
import java.io.StringWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.w3c.dom.DOMException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The tree and the transitions as Groot2 reads them, both from a socket and from a file. */
final class Groot2Format {
  static final int TRANSITION_BYTES = 9;

  private static final Logger LOG = LoggerFactory.getLogger(Groot2Format.class);
  private static final int MOST_NODES = 0xFFFF;

  private Groot2Format() {}

  /** Whether the tree's UIDs fit in 16 bits. Warns if not. */
  static boolean admits(Tree tree) {
    if (tree.nodes().size() > MOST_NODES) {
      LOG.warn("Groot2 cannot show {}, which has more than {} nodes", tree.id(), MOST_NODES);
      return false;
    }
    return true;
  }

  static long epochMicros() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  /** A transition's record without its last byte: 48 bits of microseconds, then the UID. */
  static long timeAndUid(long nanosSinceStart, Node node) {
    return ((nanosSinceStart / 1000) & 0xFFFF_FFFF_FFFFL) | (long) node.config().uid() << 48;
  }

  static byte code(Status status) {
    return switch (status) {
      case IDLE -> 0;
      case RUNNING -> 1;
      case SUCCESS -> 2;
      case FAILURE -> 3;
      case SKIPPED -> 4;
    };
  }

  /**
   * One {@code BehaviorTree} for each instance of a subtree, and the models of the types in use.
   */
  static byte[] xml(Tree tree) {
    try {
      Document document =
          DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
      Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
      writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      StringWriter text = new StringWriter().append("<root BTCPP_format=\"4\">\n");
      for (Subtree subtree : tree.subtrees()) {
        Element element = document.createElement("BehaviorTree");
        element.setAttribute("ID", subtree.id());
        element.setAttribute("_fullpath", subtree.path());
        addNode(element, subtree.root());
        writer.transform(new DOMSource(element), new StreamResult(text));
        text.append('\n');
      }
      text.append(Palette.modelElement(TreeDescription.typesOf(tree))).append("</root>\n");
      return text.toString().getBytes(UTF_8);
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IllegalStateException("the JDK's XML writer failed", e);
    }
  }

  private static Element add(Element parent, String tag) {
    Element element = parent.getOwnerDocument().createElement(tag);
    parent.appendChild(element);
    return element;
  }

  private static void addNode(Element parent, Node node) {
    NodeConfig config = node.config();
    Element element;
    if (config.kind() == NodeKind.SUBTREE) {
      element = add(parent, NodeKind.SUBTREE.tag());
      element.setAttribute("ID", config.id());
      element.setAttribute("_fullpath", config.path());
    } else {
      element = addTyped(parent, config);
      element.setAttribute("name", config.name());
      node.children().forEach(child -> addNode(element, child));
    }
    element.setAttribute("_uid", Integer.toString(config.uid()));
    config.ports().forEach(element::setAttribute);
    config.conditions().forEach(element::setAttribute);
  }

  private static Element addTyped(Element parent, NodeConfig config) {
    try {
      return add(parent, config.id());
    } catch (DOMException notAnXmlName) {
      Element element = add(parent, config.kind().tag());
      element.setAttribute("ID", config.id());
      return element;
    }
  }
}
