/** Follows views, logical files, aliases and routines down to the tables under them. */
@NullMarked
package io.db2imcp.guard.dependents;

import org.jspecify.annotations.NullMarked;
