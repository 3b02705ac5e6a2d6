/** Finds the row rules on a table, checks a statement against them, and writes them into it. */
@NullMarked
package io.db2imcp.guard.row;

import org.jspecify.annotations.NullMarked;
