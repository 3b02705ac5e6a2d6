package io.db2imcp.systems.connection;

import java.util.SortedMap;
import javax.sql.DataSource;

/**
 * The data source of each system, by the system's name. Never empty.
 *
 * @param byName signs on as the container has it configured
 * @param takingPasswords the same pools, but they sign on with the user that they are given
 */
public record DataSources(
    SortedMap<String, DataSource> byName, SortedMap<String, DataSource> takingPasswords) {
  /** For data sources that no container stands in front of. */
  public DataSources(SortedMap<String, DataSource> byName) {
    this(byName, byName);
  }
}
