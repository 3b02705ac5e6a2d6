/** The changes to one row, from a journal or a temporal table, within the caller's rights. */
@NullMarked
package io.db2imcp.history;

import org.jspecify.annotations.NullMarked;
