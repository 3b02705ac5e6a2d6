/** Prompts, their completions, and the server instructions. */
@NullMarked
package io.db2imcp.tools.db2i.prompt;

import org.jspecify.annotations.NullMarked;
