/** Tests trees without a robot, a network or real time. Start at {@link RosTestBench}. */
@NullMarked
package dev.belay.sim.kit;

import org.jspecify.annotations.NullMarked;
