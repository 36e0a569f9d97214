/**
 * The tree engine: nodes, ports, blackboards, loading and running. Start at {@link
 * dev.belay.core.TreeLoader} and {@link dev.belay.core.Tree}; to write a node, start at {@link
 * dev.belay.core.StatefulAction}.
 */
@NullMarked
package dev.belay.core;

import org.jspecify.annotations.NullMarked;
