/** Finds the masks on a table, checks how a statement uses them, and places them in its result. */
@NullMarked
package io.db2imcp.guard.mask;

import org.jspecify.annotations.NullMarked;
