/** Tools and resources that list and describe objects. */
@NullMarked
package io.db2imcp.tools.db2i.catalog;

import org.jspecify.annotations.NullMarked;
