package dev.belay.transport.fastdds;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryTest {
  /** 192.0.2.0/24 is reserved for documentation. */
  @ParameterizedTest
  @CsvSource({
    "'127.0.0.1:7411 ', true",
    "'192.0.2.77:7411 ', false",
    "'127.0.0.1:7411 192.0.2.77:7411 ', false",
    "'', false"
  })
  void anEndpointIsOnThisHostOnlyIfAllItsAddressesAre(String addresses, boolean isOurs) {
    assertThat(new Directory.Details("rt/a", true, Directory.addresses(addresses)).isOnThisHost())
        .isEqualTo(isOurs);
  }
}
