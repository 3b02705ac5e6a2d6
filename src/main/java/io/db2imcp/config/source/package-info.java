/** Where settings come from, the files that they name, and the errors that stop a start. */
@NullMarked
package io.db2imcp.config.source;

import org.jspecify.annotations.NullMarked;
