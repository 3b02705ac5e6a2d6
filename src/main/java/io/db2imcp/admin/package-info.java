/** The work of commands that need a system. Only the launcher can call these tools. */
@NullMarked
package io.db2imcp.admin;

import org.jspecify.annotations.NullMarked;
