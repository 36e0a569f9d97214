package dev.belay.transport.rcl;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.TransportException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeSupportTest {
  /** Tables as the bridge gives them: std_msgs' Header under 1, and its Time under 2. */
  private static final String HEADER = "stamp,18,0,0,0,0,2,frame_id,16,0,0,0,0,0,";

  private static void check(String type, String... tables) {
    TypeSupport.requireSameFields(
        Interfaces.bundled(Distro.JAZZY).message(type),
        1,
        handle ->
            Bridge.rows(Bridge.utf8(tables[(int) handle - 1].replace(',', '\0')), 7).stream()
                .map(TypeSupport.Member::of)
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          unique_identifier_msgs/UUID | uuid,8,0,1,16,0,0,
          std_msgs/Char               | data,8,0,0,0,0,0,
          std_msgs/Empty              | structure_needs_at_least_one_member,8,0,0,0,0,0,
          """)
  void theSameFieldsPassAndNoMore(String type, String table) {
    check(type, table);

    assertThatThrownBy(() -> check(type, table + "more,16,5,1,3,1,0,"))
        .hasMessageContaining("has \"string<=5[<=3] more\" where Belay's layout has \"nothing\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sec,13,0,0,0,0,0,                        | nothing
          sec,13,0,0,0,0,0,nsec,12,0,0,0,0,0,      | uint32 nsec
          sec,13,0,0,0,0,0,nanosec,14,0,0,0,0,0,   | uint64 nanosec
          sec,13,0,0,0,0,0,nanosec,12,0,1,0,0,0,   | uint32[] nanosec
          """)
  void aDifferenceInANestedTypeIsRefused(String time, String installed) {
    check("std_msgs/Header", HEADER, "sec,13,0,0,0,0,0,nanosec,12,0,0,0,0,0,");

    assertThatThrownBy(() -> check("std_msgs/Header", HEADER, time))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("builtin_interfaces/msg/Time has \"" + installed + "\" where");
  }
}
