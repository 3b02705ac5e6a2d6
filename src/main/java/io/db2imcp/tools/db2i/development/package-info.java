/** The tools of the toolset {@code development}. */
@NullMarked
package io.db2imcp.tools.db2i.development;

import org.jspecify.annotations.NullMarked;
