/**
 * Finds the files that a question in plain words is about. Its index may be minutes old, so no
 * decision on rights rests on it.
 */
@NullMarked
package io.db2imcp.search;

import org.jspecify.annotations.NullMarked;
