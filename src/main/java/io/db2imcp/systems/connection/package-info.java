/** Where connections come from, and how they are kept for the user profile that signed them on. */
@NullMarked
package io.db2imcp.systems.connection;

import org.jspecify.annotations.NullMarked;
