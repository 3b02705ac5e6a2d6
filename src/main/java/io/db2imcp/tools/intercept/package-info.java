/** The interceptors round every call: metrics, audit and rate limit. */
@NullMarked
package io.db2imcp.tools.intercept;

import org.jspecify.annotations.NullMarked;
