/** Decides which libraries, tables, functions and IBM services a statement may name. */
@NullMarked
package io.db2imcp.guard.allow;

import org.jspecify.annotations.NullMarked;
