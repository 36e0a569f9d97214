package dev.belay.ros2;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import org.junit.jupiter.api.Test;

class SharedObjectsTest {
  private final SharedObjects shared = new SharedObjects();

  /** So many that some of the classes share a bin of any hash table. */
  @Test
  void makingOneObjectMayAskForOthers() {
    Object made = nest(int[].class, 100);

    assertThat(shared.get(int[].class, () -> new int[1])).isSameAs(made);
  }

  private <T> T nest(Class<T> type, int more) {
    return shared.get(
        type,
        () -> {
          if (more > 0) {
            nest(type.arrayType(), more - 1);
          }
          return type.cast(Array.newInstance(type.componentType(), 0));
        });
  }
}
