/** Follows the arithmetic of a statement from its columns to its result, without running it. */
@NullMarked
package io.db2imcp.query.arithmetic;

import org.jspecify.annotations.NullMarked;
