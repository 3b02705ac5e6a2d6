/** Where a table's past is kept: its journal and the entries in it, or its history table. */
@NullMarked
package io.db2imcp.catalog.history;

import org.jspecify.annotations.NullMarked;
