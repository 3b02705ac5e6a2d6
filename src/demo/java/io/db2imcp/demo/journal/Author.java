package io.db2imcp.demo.journal;

/**
 * Who makes a change.
 *
 * @param job as NUMBER/USER/NAME
 * @param program as LIBRARY/NAME
 */
public record Author(String user, String job, String program) {}
