/** Keys, indexes and constraints, and the advice of the optimizer about them. */
@NullMarked
package io.db2imcp.catalog.index;

import org.jspecify.annotations.NullMarked;
