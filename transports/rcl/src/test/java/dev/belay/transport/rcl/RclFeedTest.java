package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RclFeedTest {
  /** Each word is b or r, for the subscription, and a time. Capitals are a second sender's. */
  @ParameterizedTest
  @CsvSource({
    "b1 b2 b3, b1 b2 b3",
    "b1 b2 r1 r2 b3 r3 r4 b4, b1 b2 r3 r4",
    "r5 b5 b6 r6, r5 r6",
    "b5 r5 r1 b1 r2, b5 r1 r2",
    "r7 B1 b7 B2, r7 B1 B2"
  })
  void eachMessageIsHandedOnOnceAndInOrder(String arrivals, String heard) {
    RclFeed.Copies copies = new RclFeed.Copies();
    List<String> first = new ArrayList<>();

    for (String word : arrivals.split(" ", -1)) {
      long[] header = {word.charAt(1), Character.isUpperCase(word.charAt(0)) ? 1 : 2, 0};
      if (copies.isFirst(header, word.startsWith("r"))) {
        first.add(word);
      }
    }

    assertThat(String.join(" ", first)).isEqualTo(heard);
  }
}
