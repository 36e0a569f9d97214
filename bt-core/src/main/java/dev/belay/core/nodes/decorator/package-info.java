/** The built-in decorators that change a result or repeat a child. */
@NullMarked
package dev.belay.core.nodes.decorator;

import org.jspecify.annotations.NullMarked;
