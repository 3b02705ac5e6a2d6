/** The tools of the built-in toolset {@code history}. */
@NullMarked
package io.db2imcp.tools.db2i.history;

import org.jspecify.annotations.NullMarked;
