/** One request: who sent it, and which tools and systems their roles grant. */
@NullMarked
package io.db2imcp.tools.request;

import org.jspecify.annotations.NullMarked;
