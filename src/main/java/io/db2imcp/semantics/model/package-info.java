/**
 * The business's definitions as one caller has them on one system, and the SQL for a table's rows.
 */
@NullMarked
package io.db2imcp.semantics.model;

import org.jspecify.annotations.NullMarked;
