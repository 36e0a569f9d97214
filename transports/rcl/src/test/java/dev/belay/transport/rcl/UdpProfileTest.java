package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UdpProfileTest {
  @Test
  void belaysParticipantComesBeforeTheUsersProfiles() {
    String own =
        "<!-- <profiles> --><dds><profiles xmlns='x'><participant profile_name='mine'/></profiles></dds>";

    assertThat(UdpProfile.addedTo(own))
        .startsWith("<dds><profiles xmlns='x'><participant profile_name=\"belay_listens_on_udp\"")
        .endsWith("</participant>\n<participant profile_name='mine'/></profiles></dds>");
    assertThat(UdpProfile.addedTo("<dds><profiles /></dds>")).isEqualTo("<dds><profiles /></dds>");
  }
}
