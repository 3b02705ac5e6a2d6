/** Who wrote a statement, what was found wrong with it, and the text that is sent for it. */
@NullMarked
package io.db2imcp.guard.statement;

import org.jspecify.annotations.NullMarked;
