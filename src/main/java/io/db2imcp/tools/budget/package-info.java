/** Keeps results and resources within a number of characters. */
@NullMarked
package io.db2imcp.tools.budget;

import org.jspecify.annotations.NullMarked;
