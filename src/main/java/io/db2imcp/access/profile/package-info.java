/** Callers who are served under an IBM i user profile of their own. */
@NullMarked
package io.db2imcp.access.profile;

import org.jspecify.annotations.NullMarked;
