/**
 * Decides whether a statement may run, and gives either a {@link io.db2imcp.guard.CheckedQuery} or
 * a refusal that says why. {@code Analyser} holds the three passes: resolve, judge and rewrite.
 */
@NullMarked
package io.db2imcp.guard;

import org.jspecify.annotations.NullMarked;
