/**
 * The routes at which a caller signs in with an IBM i password: {@code /auth}, IBM's {@code
 * /api/v1/auth}, and the OAuth server. They take and give values, and know no servlet.
 */
@NullMarked
package io.db2imcp.web.signin;

import org.jspecify.annotations.NullMarked;
