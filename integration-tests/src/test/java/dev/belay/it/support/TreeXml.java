package dev.belay.it.support;

/** The XML around a test's tree. */
public final class TreeXml {
  private TreeXml() {}

  /** A file of one tree, whose root is on line 3. */
  public static String document(String id, String root) {
    return "<root BTCPP_format='4'>\n<BehaviorTree ID='%s'>\n%s\n</BehaviorTree>\n</root>"
        .formatted(id, root);
  }
}
