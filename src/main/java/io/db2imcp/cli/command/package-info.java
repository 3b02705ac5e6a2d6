/** The subcommands. Those that need a system start a private server and call a tool in it. */
@NullMarked
package io.db2imcp.cli.command;

import org.jspecify.annotations.NullMarked;
