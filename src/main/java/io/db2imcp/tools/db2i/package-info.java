/** The vocabulary of mcp-server-db2i: the shapes that its tools share. */
@NullMarked
package io.db2imcp.tools.db2i;

import org.jspecify.annotations.NullMarked;
