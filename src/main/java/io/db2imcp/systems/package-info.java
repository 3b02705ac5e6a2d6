/** The IBM i systems, and the client that sends statements to them. */
@NullMarked
package io.db2imcp.systems;

import org.jspecify.annotations.NullMarked;
