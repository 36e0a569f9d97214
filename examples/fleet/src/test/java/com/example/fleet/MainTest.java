package com.example.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MainTest {
  @Test
  void twoRobotsTakeOverTheOrderOfTheThird() throws Exception {
    List<String> lines = new ArrayList<>();

    boolean delivered = Main.run(lines::add);

    assertThat(delivered).as("%s", lines).isTrue();
    assertThat(lines).filteredOn(line -> line.matches("/robot[12] to .* SUCCESS")).hasSize(4);
    assertThat(lines)
        .filteredOn(line -> line.startsWith("/robot3"))
        .singleElement()
        .asString()
        .contains("FAILURE", "ABORTED");
    assertThat(lines.get(lines.size() - 1))
        .contains("belay.missions(TIMER)[outcome='SUCCESS', robot='/robot1']")
        .contains("belay.missions(TIMER)[outcome='FAILURE', robot='/robot3']; count=1.0");
  }
}
