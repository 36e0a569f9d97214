/** A node for a crop sprayer. */
@NullMarked
package com.example.sprayer;

import org.jspecify.annotations.NullMarked;
