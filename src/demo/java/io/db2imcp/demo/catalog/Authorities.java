package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.UserProfile;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sample authorities. The exclusions are those that the demo enforces. The files of LEGACY are
 * secured by an authorization list.
 */
record Authorities(Dictionary dictionary) {
  private static final String LIST = "INVOICING";

  /** OBJECT_PRIVILEGES. */
  Stream<Row> objects() {
    return Stream.concat(
        dictionary.libraries().filter(library -> !library.isSystem()).flatMap(Authorities::of),
        dictionary
            .objects()
            .filter(file -> !file.library().isSystem() && !(file instanceof Routine))
            .flatMap(file -> ofFile(file.library(), file.identity().systemName())));
  }

  private static Stream<Row> of(Library library) {
    return Stream.concat(
            Stream.of(entry(library.owner(), "*ALL"), entry("*PUBLIC", "*USE")),
            UserProfile.SAMPLES.stream()
                .filter(profile -> profile.excluded().contains(library.name()))
                .map(profile -> entry(profile.name(), "*EXCLUDE")))
        .map(
            row -> naming(row, "QSYS", library.systemName(), "*LIB").set("OWNER", library.owner()));
  }

  private static Stream<Row> ofFile(Library library, String name) {
    boolean listed = library.name().equals("LEGACY");
    return Stream.of(entry(library.owner(), "*ALL"), entry("*PUBLIC", listed ? "*AUTL" : "*CHANGE"))
        .map(
            row ->
                naming(row, library.systemName(), name, "*FILE")
                    .set("OWNER", library.owner())
                    .set("AUTHORIZATION_LIST", listed ? LIST : null));
  }

  /** AUTHORIZATION_LIST_USER_INFO. */
  static Stream<Row> lists() {
    return Stream.of(entry("*PUBLIC", "*USE"), entry("SALES", "*CHANGE"))
        .map(row -> row.set("AUTHORIZATION_LIST", LIST));
  }

  private static Row naming(Row row, String library, String name, String type) {
    return row.set("SYSTEM_OBJECT_SCHEMA", library)
        .set("SYSTEM_OBJECT_NAME", name)
        .set("OBJECT_TYPE", type);
  }

  private static Row entry(String profile, String authority) {
    boolean changes = List.of("*ALL", "*CHANGE").contains(authority);
    return new Row()
        .set("AUTHORIZATION_NAME", profile)
        .set("OBJECT_AUTHORITY", authority)
        .yesNo("DATA_READ", changes || authority.equals("*USE"))
        .yesNo("DATA_ADD", changes)
        .yesNo("DATA_UPDATE", changes)
        .yesNo("DATA_DELETE", changes);
  }
}
