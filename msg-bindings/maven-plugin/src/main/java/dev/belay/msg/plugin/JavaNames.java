package dev.belay.msg.plugin;

import com.palantir.javapoet.ClassName;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Java names for the members of one record. A name that is taken gets an underscore at its end. */
final class JavaNames {
  private static final Pattern WORD_START = Pattern.compile("_+(.?)");

  private final Set<String> taken =
      new HashSet<>(
          List.of(
              "TYPE",
              "build",
              "builder",
              "clone",
              "equals",
              "finalize",
              "getClass",
              "hashCode",
              "notify",
              "notifyAll",
              "toBuilder",
              "toString",
              "type",
              "wait"));

  String claim(String wanted) {
    String name = wanted;
    while (SourceVersion.isKeyword(name) || !taken.add(name)) {
      name += "_";
    }
    return name;
  }

  static String camelCase(String snakeCase) {
    return WORD_START
        .matcher(snakeCase)
        .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
  }

  /** The class for a ROS type such as {@code pkg/msg/T}, under {@code javaPackage}. */
  static ClassName className(String javaPackage, String rosName) {
    String pkg = packageOf(rosName);
    String type = rosName.substring(rosName.lastIndexOf('/') + 1);
    return ClassName.get(
        javaPackage + "." + (SourceVersion.isKeyword(pkg) ? pkg + "_" : pkg),
        type.equals("Builder") ? "Builder_" : type);
  }

  static String packageOf(String rosName) {
    return rosName.substring(0, rosName.indexOf('/'));
  }
}
