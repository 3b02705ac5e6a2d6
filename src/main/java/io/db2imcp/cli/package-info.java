/** The {@code db2i-mcp} command, and the flags with which it serves. */
@NullMarked
package io.db2imcp.cli;

import org.jspecify.annotations.NullMarked;
