/** Derives JSON and its schemas from the records of tools. */
@NullMarked
package io.db2imcp.tools.schema;

import org.jspecify.annotations.NullMarked;
