package dev.belay.core;

/** Short ways to write the tests' documents. */
final class Xml {
  private Xml() {}

  /** A version 4 document whose main tree is {@code body}; {@code rest} follows that tree. */
  static String v4(String body, String... rest) {
    return document(" BTCPP_format='4'", body, rest);
  }

  /** A document that does not state its version. */
  static String unversioned(String body, String... rest) {
    return document("", body, rest);
  }

  static String tree(String id, String body) {
    return "<BehaviorTree ID='" + id + "'>" + body + "</BehaviorTree>";
  }

  private static String document(String format, String body, String... rest) {
    return "<root%s main_tree_to_execute='Main'>%s%s</root>"
        .formatted(format, tree("Main", body), String.join("", rest));
  }
}
