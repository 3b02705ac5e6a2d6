package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** How much a column is called as another table's key column is. Each is worked out only once. */
record KeyLikeness(Column column, boolean described, Set<String> subject, String stem) {
  /** DDS names start with two letters for the file: IHCUST is like CMCUST, and like CUSTNO. */
  private static final int FILE_PREFIX = 2;

  private static final int SHORTEST_STEM = 3;
  private static final int SAME_WORDS = 3;
  private static final int SAME_NAME = 2;
  private static final Pattern GENERIC_NAME =
      Pattern.compile(
          "(\\w\\w_?)?(ID|NO|NR|NUM|NBR|NUMB|NUMBER|KEY|CODE|RRN|UKID|LINE?|(SEQ|REC|ROW|LIN|LINE)_?(N|NO|NR|ID|#)?)");

  /** Starts of words, as in a subject. These tell two references to one file apart. */
  private static final Set<String> ROLES =
      Set.of(
          "BILL", "SHIP", "SOLD", "TO", "FROM", "BY", "PAYER", "PAYEE", "PAYOR", "DELIV", "PAREN",
          "ORIGI", "DESTI", "ALTER", "PRIMA", "SECON", "COMPO", "SOURC", "TARGE", "RELAT");

  private static final Set<String> CUSTOMER_ROLES =
      Set.of("BILL", "SHIP", "SOLD", "PAYER", "DELIV");
  private static final Set<String> CUSTOMER = Set.of("CUSTO", "ADDRE");

  static KeyLikeness of(Column column) {
    Words words = Words.of(column);
    boolean generic = GENERIC_NAME.matcher(column.name()).matches();
    return new KeyLikeness(
        column,
        words.described(),
        generic && !words.described() ? Set.of() : words.subject(),
        generic ? "" : StringUtils.substring(column.name(), FILE_PREFIX));
  }

  /** Whether it is only called ID, "Sequence number" or the like. */
  boolean isGeneric() {
    return subject.isEmpty();
  }

  /** What sets this reference apart, such as SHIP and TO. Empty for a plain one. */
  Set<String> role() {
    return subject.stream().filter(ROLES::contains).collect(Collectors.toSet());
  }

  /**
   * Zero if nothing says that this refers to the key.
   *
   * @param table the subject of the key's table, which stands in for that of a generic key
   */
  int to(KeyLikeness key, Set<String> table) {
    if (Storage.of(column) != Storage.of(key.column)) {
      return 0;
    }
    Set<String> wanted = key.isGeneric() ? table : key.subject;
    if (!wanted.isEmpty() && subject.equals(wanted)) {
      return SAME_WORDS + (hasNameOf(key) ? SAME_NAME : 0);
    }
    boolean contradicted = described && key.described && Collections.disjoint(subject, wanted);
    if (hasNameOf(key) && !key.isGeneric() && !contradicted) {
      return SAME_NAME;
    }
    return hasRoleFor(wanted) && column.width() == key.column.width() ? 1 : 0;
  }

  /** For a part of a longer key, such as the line number after an order number. */
  boolean isSameGeneric(KeyLikeness key) {
    return isGeneric()
        && key.isGeneric()
        && Storage.of(column) == Storage.of(key.column)
        && (Words.of(column).text().equals(Words.of(key.column).text())
            || StringUtils.substring(column.name(), FILE_PREFIX)
                .equals(StringUtils.substring(key.column.name(), FILE_PREFIX)));
  }

  private boolean hasNameOf(KeyLikeness key) {
    return stem.length() >= SHORTEST_STEM
        && (stem.equals(key.stem) || key.column.name().startsWith(stem));
  }

  /** "Ship-to customer" refers to a customer, and so does "Ship-to". "Customer type" does not. */
  private boolean hasRoleFor(Set<String> wanted) {
    if (wanted.isEmpty() || Collections.disjoint(subject, ROLES)) {
      return false;
    }
    Set<String> rest = new HashSet<>(subject);
    rest.removeAll(ROLES);
    return rest.equals(wanted)
        || (CUSTOMER.containsAll(rest)
            && CUSTOMER.containsAll(wanted)
            && !Collections.disjoint(subject, CUSTOMER_ROLES));
  }
}
