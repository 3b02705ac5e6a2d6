package io.db2imcp.query;

import io.db2imcp.guard.statement.Findings;
import java.util.List;

/**
 * What the guard would say of a caller's statement, which has not run.
 *
 * @param findings empty if the statement would pass
 * @param skippedFilters the tables, as {@code LIBRARY.TABLE}, read without their row filters
 * @param warnings about those filters
 */
public record Inspection(Findings findings, List<String> skippedFilters, List<String> warnings) {}
