/** What several of Nav2's nodes share. */
@NullMarked
package dev.belay.nav2.support;

import org.jspecify.annotations.NullMarked;
