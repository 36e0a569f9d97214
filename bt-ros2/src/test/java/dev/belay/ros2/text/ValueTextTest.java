package dev.belay.ros2.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.belay.interfaces.geometry_msgs.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValueTextTest {
  @Test
  void textStaysAsItIs() {
    assertThat(ValueText.of("a \"b\"\n")).isEqualTo("a \"b\"\n");
  }

  @Test
  void anyOtherValueIsJson() {
    List<Object> values =
        List.of(
            3.0,
            0.25,
            Long.MAX_VALUE,
            Double.NaN,
            true,
            "a\"\n",
            Duration.ofMillis(1_500),
            new int[] {1, 2},
            Map.of("at", new Point(1, 2.5, 0)),
            JsonData.parse("{id: 007, n: 7, none: null}"),
            Thread.State.NEW);

    assertThat(ValueText.of(values))
        .isEqualTo(
            """
            [3,0.25,9223372036854775807,"NaN",true,"a\\"\\n",1500,[1,2],{"at":{"x":1,"y":2.5,"z":0}},\
            {"id":"007","n":7,"none":null},"NEW"]""");
  }

  @Test
  void aValueWithoutEndIsRefused() {
    List<Object> loop = new ArrayList<>();
    loop.add(List.of(loop));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> ValueText.of(loop))
        .withMessageContaining("128 levels");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ValueText.of(Collections.nCopies(Integer.MAX_VALUE, 1)))
        .withMessageContaining("1000000 characters");
  }
}
