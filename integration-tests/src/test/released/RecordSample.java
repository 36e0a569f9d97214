// The Java samples in the manual of 513fb56, word for word. Never change them to suit Belay.
import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.nav2_msgs.*;

class RecordSample {
  static Spin.Goal spin() throws Exception {
    Spin.Goal goal = Spin.Goal.builder().targetYaw(1.57).timeAllowance(new Duration(10, 0)).build();
    return goal;
  }
}
