/** Tools that take a caller's SQL. */
@NullMarked
package io.db2imcp.tools.db2i.query;

import org.jspecify.annotations.NullMarked;
