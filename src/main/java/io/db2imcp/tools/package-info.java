/** What a tool's author needs: the tool itself, the call in progress, and the reply. */
@NullMarked
package io.db2imcp.tools;

import org.jspecify.annotations.NullMarked;
