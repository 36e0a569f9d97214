package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import dev.belay.core.xml.XmlElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Fills a library from files and their includes. */
final class LibraryReader {
  private static final List<String> TOP_TAGS = List.of("BehaviorTree", "include", "TreeNodesModel");
  private static final Pattern NOT_IN_ID = Pattern.compile("[<>&\"'/\\\\:*?|\\p{Cntrl}]");

  private final Library library;
  private final TreeLoader loader;
  private final Report report;
  private final Set<Path> done = new HashSet<>();
  private final Map<Path, String> open = new LinkedHashMap<>();
  private int elements;
  private int unnamed;

  /** Whether the first file has no tree of its own, like a .btproj. */
  private boolean isProject;

  LibraryReader(Library library, TreeLoader loader, Report report) {
    this.library = library;
    this.loader = loader;
    this.report = report;
  }

  void readFile(Path file) {
    readFile(file, new SourcePosition(file.toString(), 0));
  }

  /** Includes are looked for in the working directory. */
  void readText(String text, String label) {
    read(text, label, Path.of(""));
  }

  private void readFile(Path file, SourcePosition blamed) {
    Path identity = identityOf(file);
    if (open.containsKey(identity)) {
      String cycle = String.join(" -> ", open.values()) + " -> " + file;
      report.fatal(blamed, "the includes form a cycle: " + cycle, "remove one of them");
    } else if (open.size() > Limits.INCLUDE_DEPTH) {
      library.incomplete = true;
      report.fatal(blamed, "includes are nested more than " + Limits.INCLUDE_DEPTH + " deep", "");
    } else if (done.add(identity)) {
      String text = XmlFiles.read(file, blamed, report);
      if (text == null) {
        library.incomplete = true;
        return;
      }
      open.put(identity, file.toString());
      read(text, file.toString(), Objects.requireNonNullElse(file.getParent(), Path.of("")));
      open.remove(identity);
    }
  }

  private static Path identityOf(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException missingOrAPipe) {
      return file.toAbsolutePath();
    }
  }

  private void read(String text, String file, Path folder) {
    XmlElement root = XmlFiles.parse(text, file, Limits.ELEMENTS, report);
    Boolean version3 =
        (root == null || !isUsable(root, file))
            ? null
            : Dialect.isVersion3(root, file, loader.registry, report);
    if (root == null || version3 == null) {
      library.incomplete = true;
      return;
    }
    String main = root.attribute("main_tree_to_execute");
    if (library.origin.file().isEmpty()) {
      isProject = root.children().stream().noneMatch(e -> e.tag().equals("BehaviorTree"));
      library.origin = at(file, root);
      library.declaredMain = main;
    } else if (main != null && isProject) {
      library.otherMains.add(main);
    }
    var source = new NodeSpec.Source(file, version3, false);
    // A file's own trees come after those that it includes, wherever the includes stand.
    for (XmlElement element : root.children()) {
      if (element.tag().equals("include")) {
        include(element, file, folder);
      }
    }
    int models = 0;
    for (XmlElement element : root.children()) {
      if (element.tag().equals("BehaviorTree")) {
        define(element, source, root);
      } else if (element.tag().equals("TreeNodesModel")) {
        if (++models == 2) {
          report.fatal(at(file, element), "a second <TreeNodesModel>", "merge it into the first");
        }
        readModel(element, source);
      } else if (!element.tag().equals("include")) {
        warnOfStray(element, file);
      }
    }
  }

  private boolean isUsable(XmlElement root, String file) {
    if (!root.tag().equals("root")) {
      report.fatal(
          at(file, root),
          "the top element is <" + Messages.shorten(root.tag()) + ">, not <root>",
          "put the trees in <root BTCPP_format=\"4\">");
      return false;
    }
    elements += sizeOf(root);
    if (elements > Limits.ELEMENTS) {
      report.fatal(at(file, root), "the files have more than " + Limits.NODES + " nodes", "");
    }
    return elements <= Limits.ELEMENTS;
  }

  private static int sizeOf(XmlElement element) {
    int size = 1;
    for (XmlElement child : element.children()) {
      size += sizeOf(child);
    }
    return size;
  }

  private void warnOfStray(XmlElement element, String file) {
    String hint = Messages.didYouMean(element.tag(), TOP_TAGS, "");
    if (!hint.isEmpty() || loader.registry.resolve(element.tag(), true) != null) {
      report.add(
          Severity.WARNING,
          at(file, element),
          "",
          "<" + element.tag() + "> is ignored here",
          hint.isEmpty() ? "move it into a <BehaviorTree>" : hint);
    }
  }

  private void include(XmlElement element, String file, Path folder) {
    SourcePosition at = at(file, element);
    String path = element.attribute("path");
    if (path == null || path.isBlank()) {
      report.fatal(at, "<include> has no path", "add path=\"...\"");
      return;
    }
    String pkg = element.attribute("ros_pkg");
    try {
      Optional<Path> base =
          pkg == null || Path.of(path).isAbsolute()
              ? Optional.of(folder)
              : loader.packageResolver.apply(pkg);
      Path target = base.orElse(folder).resolve(path);
      // Taking ".." out of a path would change where it leads past a symbolic link.
      target = target.toString().contains("..") ? target : target.normalize();
      if (base.isEmpty()) {
        missingInclude(
            at,
            "cannot include " + Messages.quote(path) + ": no package " + Messages.quote("" + pkg),
            "source the workspace that has it");
      } else if (!Files.isRegularFile(target)) {
        String cause = Files.exists(target) ? "not a file" : "no such file";
        missingInclude(
            at, "cannot include " + target + ": " + cause, "a path is relative to its own file");
      } else if (elements <= Limits.ELEMENTS) {
        readFile(target, at);
      }
    } catch (InvalidPathException e) {
      missingInclude(at, "cannot include " + Messages.quote(path) + ": " + e.getReason(), "");
    }
  }

  private void missingInclude(SourcePosition at, String cause, String suggestion) {
    library.incomplete |= !loader.assumeUnknown;
    library.includesAssumed |= loader.assumeUnknown;
    report.add(loader.unknownSeverity(), at, "", cause, suggestion);
  }

  private void define(XmlElement tree, NodeSpec.Source source, XmlElement root) {
    SourcePosition at = at(source.file(), tree);
    String id = tree.attribute(Attributes.ID);
    if (id == null || id.isEmpty()) {
      id = "BehaviorTree_" + unnamed++;
      if (root.children().stream().anyMatch(e -> e != tree && e.tag().equals(tree.tag()))) {
        report.fatal(at, "one of several trees has no ID", "add ID=\"...\"");
      }
    } else if (!source.version3()) {
      checkTreeId(id, at);
    }
    List<NodeSpec> roots = tree.children().stream().map(e -> describe(e, source)).toList();
    if (roots.size() != 1) {
      report.fatal(
          at,
          "the tree " + Messages.quote(id) + " must have one root node, not " + roots.size(),
          roots.isEmpty() ? "" : "put them in a <Sequence>");
    }
    var definition = new Library.Definition(id, roots.isEmpty() ? null : roots.get(0), at);
    Library.Definition earlier = library.trees.put(id, definition);
    if (earlier != null) {
      report.add(
          Severity.WARNING,
          at,
          "",
          "the tree " + Messages.quote(id) + " replaces the one at " + earlier.position(),
          "rename one of them");
    }
  }

  private void checkTreeId(String id, SourcePosition at) {
    String problem = null;
    if (id.equals("Root") || id.equals("root")) {
      problem = " is reserved";
    } else if (NOT_IN_ID.matcher(id).find()) {
      problem = " has a control character or one of < > & \" ' / \\ : * ? |";
    } else if (loader.registry.find(id).filter(NodeType::isBuiltIn).isPresent()) {
      problem = " is a built-in node's";
    }
    if (problem != null) {
      report.fatal(at, "the tree ID " + Messages.quote(id) + problem, "rename the tree");
    }
  }

  private NodeSpec describe(XmlElement element, NodeSpec.Source source) {
    String tag = element.tag();
    boolean isCall = tag.equals("SubTree") || (source.version3() && tag.equals("SubTreePlus"));
    boolean needsId = isCall || NodeKind.ofTag(tag) != null;
    String given = element.attribute(Attributes.ID);
    String id = needsId ? Objects.requireNonNullElse(given, "") : tag;
    if (id.isEmpty()) {
      report.fatal(at(source.file(), element), "<" + tag + "> has no ID", "add ID=\"...\"");
    }
    List<NodeSpec> children = List.of();
    if (!element.children().isEmpty()) {
      children = new ArrayList<>(element.children().size());
      for (XmlElement child : element.children()) {
        children.add(describe(child, source));
      }
    }
    var spec =
        new NodeSpec(
            id, null, isCall ? tag : null, element.attributes(), children, source, element.line());
    if (!needsId && given != null && loader.registry.resolve(id, source.version3()) != null) {
      // Version 3 lets an ID replace the tag, which editors of that time did not use.
      Severity severity = source.version3() && given.equals(id) ? Severity.WARNING : Severity.FATAL;
      report.add(severity, spec, "takes no ID", "use name=\"...\" to label a node");
    }
    return spec;
  }

  private void readModel(XmlElement model, NodeSpec.Source source) {
    for (XmlElement type : model.children()) {
      String id = type.attribute(Attributes.ID);
      if (id != null && !type.tag().equals("SubTree")) {
        library.modelled.add(id);
      } else if (type.tag().equals("SubTree") && !source.version3()) {
        if (id == null) {
          report.fatal(at(source.file(), type), "a SubTree's model has no ID", "add ID=\"...\"");
        } else {
          readSubtreePorts(type, id, source.file());
        }
      }
    }
  }

  private void readSubtreePorts(XmlElement model, String id, String file) {
    Map<String, String> ports =
        library.subtreePorts.computeIfAbsent(id, k -> new LinkedHashMap<>());
    for (XmlElement port : model.children()) {
      if (Palette.PORT_TAGS.contains(port.tag())) {
        String name = port.attribute(Attributes.NAME);
        if (name == null || name.isEmpty()) {
          report.fatal(at(file, port), "<" + port.tag() + "> has no name", "add name=\"...\"");
        } else if (Attributes.isPortName(name)) {
          ports.put(name, Objects.requireNonNullElse(port.attribute("default"), ""));
        }
      }
    }
  }

  private static SourcePosition at(String file, XmlElement element) {
    return new SourcePosition(file, element.line());
  }
}
