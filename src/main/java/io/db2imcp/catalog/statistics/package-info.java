/** What is recorded about a table's rows: counts, ranges and journaling. */
@NullMarked
package io.db2imcp.catalog.statistics;

import org.jspecify.annotations.NullMarked;
