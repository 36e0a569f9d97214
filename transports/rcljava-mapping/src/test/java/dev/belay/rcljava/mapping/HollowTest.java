package dev.belay.rcljava.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HollowTest {
  public static class Filled {
    static final String CONSTANT = "kept";
    int number = 3;
    String text = "";
    int[] array = {1};
  }

  public static final class Closed {}

  @Test
  void aFinalClassStandsForItself() {
    assertThat(Hollow.subclassOf(Closed.class)).isEqualTo(Closed.class);
  }

  @Test
  void aNewInstanceHoldsNoObjects() throws ReflectiveOperationException {
    Filled hollow = (Filled) Hollow.subclassOf(Filled.class).getConstructor().newInstance();

    assertThat(hollow.text).isNull();
    assertThat(hollow.array).isNull();
    assertThat(hollow.number).isEqualTo(3);
    assertThat(new Filled().array).containsExactly(1);
  }
}
