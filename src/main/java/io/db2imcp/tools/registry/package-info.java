/** Collects the tools, and hands each call to its tool through the interceptors. */
@NullMarked
package io.db2imcp.tools.registry;

import org.jspecify.annotations.NullMarked;
