/** The command's slf4j backend, whose output can be redirected once the ROS node exists. */
@NullMarked
package dev.belay.cli.log;

import org.jspecify.annotations.NullMarked;
