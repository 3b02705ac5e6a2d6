/** Turns settings into the configuration of the shipped Liberty server, and runs it in this JVM. */
@NullMarked
package io.db2imcp.launcher;

import org.jspecify.annotations.NullMarked;
