/** The nodes that send goals and requests to Nav2's servers. */
@NullMarked
package dev.belay.nav2.actions;

import org.jspecify.annotations.NullMarked;
