/** Finds what would make a statement that runs well give a wrong figure. */
@NullMarked
package io.db2imcp.query.warning;

import org.jspecify.annotations.NullMarked;
