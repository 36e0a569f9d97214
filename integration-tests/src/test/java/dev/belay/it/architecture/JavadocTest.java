package dev.belay.it.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The libraries' public types, constants and methods have Javadoc. Constructors, overrides and
 * methods without parameters may go without, where the name says it all.
 */
class JavadocTest {
  private final List<String> undocumented = new ArrayList<>();
  private Trees trees;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bt-core",
        "msg-bindings/runtime",
        "bt-ros2",
        "transports/fastdds",
        "bt-nav2",
        "bt-sim",
        "bt-monitor",
        "bt-mission"
      })
  void publicApiIsDocumented(String module) throws IOException {
    Path sources = Path.of(System.getProperty("belay.root"), module, "src/main/java");
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (Stream<Path> paths = Files.walk(sources);
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
      List<Path> java = paths.filter(path -> path.toString().endsWith(".java")).toList();
      assertThat(java).isNotEmpty();
      JavacTask task =
          (JavacTask)
              javac.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(java));
      trees = Trees.instance(task);
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          check(new TreePath(new TreePath(unit), type), unit.getPackageName().toString(), false);
        }
      }
    }
    assertThat(undocumented).isEmpty();
  }

  private void check(TreePath path, String owner, boolean inInterface) {
    Tree declared = path.getLeaf();
    if (declared instanceof ClassTree type && isApi(type.getModifiers(), inInterface)) {
      String name = owner + "." + type.getSimpleName();
      requireComment(path, name);
      for (Tree member : type.getMembers()) {
        check(new TreePath(path, member), name, type.getKind() == Tree.Kind.INTERFACE);
      }
    } else if (declared instanceof MethodTree method
        && isApi(method.getModifiers(), inInterface)
        && !mayGoWithout(method)) {
      requireComment(path, owner + "." + method.getName());
    } else if (declared instanceof VariableTree field
        && isApi(field.getModifiers(), inInterface)
        && path.getParentPath().getLeaf().getKind() != Tree.Kind.ENUM) {
      requireComment(path, owner + "." + field.getName());
    }
  }

  private void requireComment(TreePath path, String name) {
    if (trees.getDocComment(path) == null) {
      undocumented.add(name);
    }
  }

  private static boolean isApi(ModifiersTree modifiers, boolean inInterface) {
    Set<Modifier> flags = modifiers.getFlags();
    return inInterface
        ? !flags.contains(Modifier.PRIVATE)
        : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
  }

  private static boolean mayGoWithout(MethodTree method) {
    return method.getName().contentEquals("<init>")
        || method.getParameters().isEmpty()
        || method.getModifiers().getAnnotations().stream()
            .anyMatch(annotation -> annotation.getAnnotationType().toString().equals("Override"));
  }
}
