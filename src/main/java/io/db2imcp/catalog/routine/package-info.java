/** Procedures and functions. */
@NullMarked
package io.db2imcp.catalog.routine;

import org.jspecify.annotations.NullMarked;
