/**
 * Sign-in with an IBM i password, apart from HTTP: the limits on wrong attempts, the stored logins
 * and their tokens.
 */
@NullMarked
package io.db2imcp.signin;

import org.jspecify.annotations.NullMarked;
