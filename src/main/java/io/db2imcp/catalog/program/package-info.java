/** Programs: what they refer to, their embedded SQL, and their source. */
@NullMarked
package io.db2imcp.catalog.program;

import org.jspecify.annotations.NullMarked;
