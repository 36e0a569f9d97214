/** A service that hands deliveries to three robots. */
@NullMarked
package com.example.fleet;

import org.jspecify.annotations.NullMarked;
