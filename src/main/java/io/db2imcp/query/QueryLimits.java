package io.db2imcp.query;

import io.db2imcp.systems.execution.Timeout;

/**
 * How far one statement may go.
 *
 * @param maxLobLength characters, or bytes of a BLOB, read of one value
 */
public record QueryLimits(int maxRows, Timeout timeout, int maxLobLength) {}
