package io.db2imcp.systems;

import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.function.Consumer;

/**
 * A query that runs on a statement's own connection, once that statement's cursor is open and
 * before any of its rows is read.
 *
 * @param check is given the query's rows, and throws if the statement's rows must not be read
 */
public record Proviso(BoundSql sql, Consumer<List<Row>> check) {}
