/** One call's context, and the catalog as the caller of that call may see it. */
@NullMarked
package io.db2imcp.session;

import org.jspecify.annotations.NullMarked;
