/** The names of the settings, and what becomes of a name that is spelt in another way. */
@NullMarked
package io.db2imcp.config.names;

import org.jspecify.annotations.NullMarked;
