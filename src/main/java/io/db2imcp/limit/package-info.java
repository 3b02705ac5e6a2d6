/** Counts what each caller uses: at one time, or in a window of time. */
@NullMarked
package io.db2imcp.limit;

import org.jspecify.annotations.NullMarked;
