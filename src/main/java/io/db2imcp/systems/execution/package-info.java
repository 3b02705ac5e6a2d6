/** Runs one statement: its turn in the system's queue, its deadline and its cancellation. */
@NullMarked
package io.db2imcp.systems.execution;

import org.jspecify.annotations.NullMarked;
