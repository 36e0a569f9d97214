package dev.belay.core.load;

import dev.belay.core.text.Wording;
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
import java.util.function.Function;
import java.util.regex.Pattern;

/** Fills a library from files and their includes. */
public final class LibraryReader {
  private static final List<String> TOP_TAGS = List.of("BehaviorTree", "include", "TreeNodesModel");
  private static final Pattern NOT_IN_ID = Pattern.compile("[<>&\"'/\\\\:*?|\\p{Cntrl}]");

  private final Library library;
  private final Function<String, Optional<Path>> packageResolver;
  private final boolean assumeUnknown;
  private final Findings findings;
  private final Set<Path> done = new HashSet<>();
  private final Map<Path, String> open = new LinkedHashMap<>();
  private int elements;
  private int unnamed;

  /** Whether the first file has no tree of its own, like a .btproj. */
  private boolean isProject;

  /** With {@code assumeUnknown}, an include that is missing is accepted. */
  public LibraryReader(
      Library library,
      Function<String, Optional<Path>> packageResolver,
      boolean assumeUnknown,
      Findings findings) {
    this.library = library;
    this.packageResolver = packageResolver;
    this.assumeUnknown = assumeUnknown;
    this.findings = findings;
  }

  /** Includes are relative to the file. */
  public void readFile(Path file) {
    readFile(file, new Place(file.toString(), 0));
  }

  /** Includes are looked for in the working directory. */
  public void readText(String text) {
    read(text, "<text>", Path.of(""));
  }

  private void readFile(Path file, Place blamed) {
    Path identity = identityOf(file);
    if (open.containsKey(identity)) {
      String cycle = String.join(" -> ", open.values()) + " -> " + file;
      findings.fatal(blamed, "the includes form a cycle: " + cycle, "remove one of them");
    } else if (open.size() > Limits.INCLUDE_DEPTH) {
      library.incomplete = true;
      findings.fatal(blamed, "includes are nested more than " + Limits.INCLUDE_DEPTH + " deep", "");
    } else if (done.add(identity)) {
      String text = XmlFiles.read(file, blamed, findings);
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
    XmlElement root = XmlFiles.parse(text, file, findings);
    Boolean version3 =
        (root == null || !isUsable(root, file))
            ? null
            : Dialect.isVersion3(root, file, library.vocabulary, findings);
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
    var source = new Declaration.Source(file, version3, false);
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
          findings.fatal(at(file, element), "a second <TreeNodesModel>", "merge it into the first");
        }
        readModel(element, source);
      } else if (!element.tag().equals("include")) {
        warnOfStray(element, file);
      }
    }
  }

  private boolean isUsable(XmlElement root, String file) {
    if (!root.tag().equals("root")) {
      findings.fatal(
          at(file, root),
          "the top element is <" + Wording.shorten(root.tag()) + ">, not <root>",
          "put the trees in <root BTCPP_format=\"4\">");
      return false;
    }
    elements += sizeOf(root);
    if (elements > Limits.ELEMENTS) {
      findings.fatal(at(file, root), "the files have more than " + Limits.NODES + " nodes", "");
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
    String hint = Wording.didYouMean(element.tag(), TOP_TAGS, "");
    if (!hint.isEmpty()
        || library.vocabulary.of(element.tag(), true) != Vocabulary.Meaning.UNKNOWN) {
      findings.add(
          Level.WARNING,
          at(file, element),
          "",
          "<" + element.tag() + "> is ignored here",
          hint.isEmpty() ? "move it into a <BehaviorTree>" : hint);
    }
  }

  private void include(XmlElement element, String file, Path folder) {
    Place at = at(file, element);
    String path = element.attribute("path");
    if (path == null || path.isBlank()) {
      findings.fatal(at, "<include> has no path", "add path=\"...\"");
      return;
    }
    String pkg = element.attribute("ros_pkg");
    try {
      Optional<Path> base =
          pkg == null || Path.of(path).isAbsolute()
              ? Optional.of(folder)
              : packageResolver.apply(pkg);
      Path target = base.orElse(folder).resolve(path);
      // Taking ".." out of a path would change where it leads past a symbolic link.
      target = target.toString().contains("..") ? target : target.normalize();
      if (base.isEmpty()) {
        missingInclude(
            at,
            "cannot include " + Wording.quote(path) + ": no package " + Wording.quote("" + pkg),
            "source the workspace that has it");
      } else if (!Files.isRegularFile(target)) {
        String cause = Files.exists(target) ? "not a file" : "no such file";
        missingInclude(
            at, "cannot include " + target + ": " + cause, "a path is relative to its own file");
      } else if (elements <= Limits.ELEMENTS) {
        readFile(target, at);
      }
    } catch (InvalidPathException e) {
      missingInclude(at, "cannot include " + Wording.quote(path) + ": " + e.getReason(), "");
    }
  }

  private void missingInclude(Place at, String cause, String suggestion) {
    library.incomplete |= !assumeUnknown;
    library.includesAssumed |= assumeUnknown;
    findings.add(assumeUnknown ? Level.ASSUMED : Level.FATAL, at, "", cause, suggestion);
  }

  private void define(XmlElement tree, Declaration.Source source, XmlElement root) {
    Place at = at(source.file(), tree);
    String id = tree.attribute(Attributes.ID);
    if (id == null || id.isEmpty()) {
      id = "BehaviorTree_" + unnamed++;
      if (root.children().stream().filter(e -> e.tag().equals(tree.tag())).count() > 1) {
        findings.fatal(at, "one of several trees has no ID", "add ID=\"...\"");
      }
    } else if (!source.version3()) {
      checkTreeId(id, at);
    }
    List<Declaration> roots = tree.children().stream().map(e -> describe(e, source)).toList();
    if (roots.size() != 1) {
      findings.fatal(
          at,
          "the tree " + Wording.quote(id) + " must have one root node, not " + roots.size(),
          roots.isEmpty() ? "" : "put them in a <Sequence>");
    }
    var definition = new Library.Definition(roots.isEmpty() ? null : roots.get(0), at);
    Library.Definition earlier = library.trees.put(id, definition);
    // An equal copy does no harm, for example when two missions contain the same subtree.
    if (earlier != null
        && earlier.root() != null
        && definition.root() != null
        && !earlier.root().saysTheSameAs(definition.root())) {
      findings.add(
          Level.ERROR,
          at,
          "",
          "the tree "
              + Wording.quote(id)
              + " differs from the one of that ID at "
              + earlier.place(),
          "rename one of them");
    }
  }

  private void checkTreeId(String id, Place at) {
    String problem = null;
    if (id.equals("Root") || id.equals("root")) {
      problem = " is reserved";
    } else if (NOT_IN_ID.matcher(id).find()) {
      problem = " has a control character or one of < > & \" ' / \\ : * ? |";
    } else if (library.vocabulary.of(id, false) == Vocabulary.Meaning.BUILT_IN) {
      problem = " is a built-in node's";
    }
    if (problem != null) {
      findings.fatal(at, "the tree ID " + Wording.quote(id) + problem, "rename the tree");
    }
  }

  private Declaration describe(XmlElement element, Declaration.Source source) {
    String tag = element.tag();
    boolean isCall = tag.equals("SubTree") || (source.version3() && tag.equals("SubTreePlus"));
    boolean needsId = isCall || Attributes.KIND_TAGS.contains(tag);
    String given = element.attribute(Attributes.ID);
    String id = needsId ? Objects.requireNonNullElse(given, "") : tag;
    if (id.isEmpty()) {
      findings.fatal(at(source.file(), element), "<" + tag + "> has no ID", "add ID=\"...\"");
    }
    List<Declaration> children = List.of();
    if (!element.children().isEmpty()) {
      children = new ArrayList<>(element.children().size());
      for (XmlElement child : element.children()) {
        children.add(describe(child, source));
      }
    }
    var spec =
        new Declaration(
            id, null, isCall ? tag : null, element.attributes(), children, source, element.line());
    if (!needsId
        && given != null
        && library.vocabulary.of(id, source.version3()) != Vocabulary.Meaning.UNKNOWN) {
      // Version 3 lets an ID replace the tag, which editors of that time did not use.
      Level severity = source.version3() && given.equals(id) ? Level.WARNING : Level.FATAL;
      findings.add(severity, spec, "takes no ID", "use name=\"...\" to label a node");
    }
    return spec;
  }

  private void readModel(XmlElement model, Declaration.Source source) {
    for (XmlElement type : model.children()) {
      String id = type.attribute(Attributes.ID);
      if (id != null && !type.tag().equals("SubTree")) {
        library.modelled.add(id);
        List<Declaration> nodes =
            type.children().stream()
                .filter(
                    child ->
                        library.vocabulary.of(child.tag(), false) != Vocabulary.Meaning.UNKNOWN)
                .map(child -> describe(child, source))
                .toList();
        if (!nodes.isEmpty()) {
          DefinitionReader.read(id, type, nodes, library, findings);
        }
      } else if (type.tag().equals("SubTree") && !source.version3()) {
        if (id == null) {
          findings.fatal(at(source.file(), type), "a SubTree's model has no ID", "add ID=\"...\"");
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
      if (Attributes.PORT_TAGS.contains(port.tag())) {
        String name = port.attribute(Attributes.NAME);
        if (name == null || name.isEmpty()) {
          findings.fatal(at(file, port), "<" + port.tag() + "> has no name", "add name=\"...\"");
        } else if (Attributes.isPortName(name)) {
          ports.put(name, Objects.requireNonNullElse(port.attribute("default"), ""));
        }
      }
    }
  }

  private static Place at(String file, XmlElement element) {
    return new Place(file, element.line());
  }
}
