/** Which systems the settings and files name, and how to sign on to each. */
@NullMarked
package io.db2imcp.launcher.connection;

import org.jspecify.annotations.NullMarked;
