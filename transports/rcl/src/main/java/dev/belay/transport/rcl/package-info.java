/** The transport on the sourced installation's librcl, and so on any RMW. */
@NullMarked
package dev.belay.transport.rcl;

import org.jspecify.annotations.NullMarked;
