/** Stored dates, the periods that they are grouped by, and the SQL for both. */
@NullMarked
package io.db2imcp.semantics.date;

import org.jspecify.annotations.NullMarked;
