package io.db2imcp.guard.statement;

import io.db2imcp.catalog.dependency.Base;

/**
 * A site's own function or global variable, which can read tables that the statement does not name.
 *
 * @param subject how a message calls it
 */
public record IndirectRead(String subject, Base object) {}
