package io.db2imcp.systems.execution;

/** A system's statements at one moment: those that hold a connection, and those in the queue. */
public record Load(int running, int waiting) {}
