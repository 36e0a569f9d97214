package dev.belay.core.load;

/** The sizes past which a tree is refused at load. */
public final class Limits {
  static final int FILE_BYTES = 16 << 20;

  /** Of a tree with its subtrees expanded. The root is at depth 1. */
  static final int DEPTH = 500;

  static final int NODES = 1_000_000;

  /** Of all nodes together. */
  public static final int ATTRIBUTES = 2_000_000;

  static final int ATTRIBUTE_CHARS = 32 << 20;

  /** Of a file with its includes: the nodes, and room for what is around them. */
  static final int ELEMENTS = NODES + 10_000;

  static final int INCLUDE_DEPTH = 64;
  static final int DIAGNOSTICS = 1000;

  private Limits() {}
}
