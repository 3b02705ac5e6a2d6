/**
 * Reads a Db2 for i query into a {@link io.db2imcp.sql.tree} tree.
 *
 * <p>JSqlParser lexes differently from Db2 and lacks much of its syntax, so it never sees the
 * caller's text. The rewriters turn the tokens into a {@code Skeleton} in a small, standard subset
 * of SQL with a placeholder for each name and constant. JSqlParser gives that its structure, and
 * the builders turn the result into our tree, refusing any node type that they do not know and any
 * placeholder that they did not resolve.
 */
@NullMarked
package io.db2imcp.sql.parser;

import org.jspecify.annotations.NullMarked;
