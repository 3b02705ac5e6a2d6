/** Finds what uses a file, a field or a program, and reads source, within a caller's rights. */
@NullMarked
package io.db2imcp.impact;

import org.jspecify.annotations.NullMarked;
