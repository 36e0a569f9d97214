/** What Belay's own modules share. Not for applications: it may change in any release. */
@NullMarked
package dev.belay.ros2.internal;

import org.jspecify.annotations.NullMarked;
