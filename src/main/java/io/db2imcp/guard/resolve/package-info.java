/**
 * The first pass: works out what each name in a statement means, and reports that as a {@link
 * io.db2imcp.guard.resolve.Resolution}. It knows nothing of masks or row rules, and edits no text.
 */
@NullMarked
package io.db2imcp.guard.resolve;

import org.jspecify.annotations.NullMarked;
