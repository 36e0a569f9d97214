/** What is behind a blackboard: its slots, their types, and scripts' view of them. */
@NullMarked
package dev.belay.core.store;

import org.jspecify.annotations.NullMarked;
