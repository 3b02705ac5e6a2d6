package io.db2imcp.systems.execution;

/**
 * What a statement may do beyond reading, which decides how its connection is treated.
 *
 * @param writes it needs a data source that permits writes, and is never run a second time
 * @param spoilsConnection it may change the job's state, so nobody else may get its connection
 */
public record StatementEffects(boolean writes, boolean spoilsConnection) {
  public static final StatementEffects READ = new StatementEffects(false, false);
}
