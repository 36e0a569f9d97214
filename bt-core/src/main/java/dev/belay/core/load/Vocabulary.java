package dev.belay.core.load;

/** Which node IDs mean something in each version of the format. */
public interface Vocabulary {
  /** Where the type of an ID comes from. */
  enum Meaning {
    UNKNOWN,
    BUILT_IN,
    /** A node of the engine that BehaviorTree.CPP lacks. */
    ADDITION,
    REGISTERED
  }

  /** What an ID means in version 3, or else in version 4. */
  Meaning of(String id, boolean version3);
}
