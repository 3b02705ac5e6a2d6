package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the parts of one translation share.
 *
 * @param schema the default schema
 * @param markers the type that each marker has been given, by index
 * @param used the objects that the statement names, by id
 * @param summaries the H2 SQL of each {@link Lateral#summary}, by its name
 */
record Context(
    Tokens in,
    Dictionary dictionary,
    String schema,
    Map<Integer, DataType> markers,
    Map<Integer, SqlObject> used,
    Map<String, String> summaries) {
  /** A name with the library that it is in, stated or not. */
  record Name(String library, String name, boolean qualified) {}

  static Context of(String sql, Dictionary dictionary, String schema) {
    return new Context(
        new Tokens(sql),
        dictionary,
        schema,
        new HashMap<>(),
        new LinkedHashMap<>(),
        new HashMap<>());
  }

  /** For text that is put into this statement, such as the body of a function. */
  Context reading(String sql, String itsSchema) {
    return new Context(new Tokens(sql), dictionary, itsSchema, markers, new HashMap<>(), summaries);
  }

  /** Reads NAME, LIB.NAME, LIB/NAME or SERVER.LIB.NAME. */
  Name objectName() {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(in.name());
    } while (parts.size() < 3 && in.take(".", "/"));
    if (parts.size() == 3 && !parts.remove(0).equals(Dictionary.SERVER)) {
      throw Db2Error.DEMO_LIMIT.with("a statement on another database");
    }
    return parts.size() == 1
        ? new Name(schema, parts.get(0), false)
        : new Name(parts.get(0), parts.get(1), true);
  }

  Library library(String name) {
    Library library = dictionary.library(name);
    if (library == null) {
      throw Db2Error.NOT_FOUND.with(name, "QSYS", "LIB");
    }
    return library;
  }

  SqlObject file(Name name) {
    return use(dictionary.file(name.library(), name.name()));
  }

  <T extends SqlObject> T use(T object) {
    used.put(object.id(), object);
    return object;
  }

  /** What an object that this statement defines is built on. */
  List<SqlObject> bases() {
    return used.values().stream().map(dictionary::target).distinct().toList();
  }
}
