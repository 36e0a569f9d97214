/** Nav2's conditions on topics, time and error codes, and its plugin selectors. */
@NullMarked
package dev.belay.nav2.conditions;

import org.jspecify.annotations.NullMarked;
