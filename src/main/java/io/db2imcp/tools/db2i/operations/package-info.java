/** Offers the tools of the operations pack, within a caller's rights. */
@NullMarked
package io.db2imcp.tools.db2i.operations;

import org.jspecify.annotations.NullMarked;
