/** Turns a question about the business's metrics into one SQL statement. */
@NullMarked
package io.db2imcp.semantics;

import org.jspecify.annotations.NullMarked;
