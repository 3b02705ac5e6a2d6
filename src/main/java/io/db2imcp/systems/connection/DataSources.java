package io.db2imcp.systems.connection;

import java.util.SortedMap;
import javax.sql.DataSource;

/** The data source of each system, by the system's name. Never empty. */
public record DataSources(SortedMap<String, DataSource> byName) {}
