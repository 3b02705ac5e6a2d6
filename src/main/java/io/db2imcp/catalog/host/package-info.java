/** What a system says of itself, and what Db2's own parser says of a statement. */
@NullMarked
package io.db2imcp.catalog.host;

import org.jspecify.annotations.NullMarked;
