/** Work that is done later, or again and again. */
@NullMarked
package io.db2imcp.scheduling;

import org.jspecify.annotations.NullMarked;
