package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Definitions;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.business.Business;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.testing.Scratch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiftedProtectionTest {
  private static final String REP =
      "groups: [a, b], libraries: [SALES, LEGACY], systems: [demo], tools: [execute_query], rows: {SALES.CUSTOMERS: 'X = 1'}";
  private static final String MASKS = "version: 1\nmasking: {SALES.CUSTOMERS: {EMAIL: redact}}";

  private static Definitions policy(String roles) {
    List<Role> read =
        PolicyFile.roles(
            YamlFile.read(Scratch.file("policy.yaml", "version: 1\nroles: {" + roles + "}")));
    return new Definitions(Business.NONE, Optional.of(new Policy(read, "groups", null)));
  }

  private static Definitions business(String yaml) {
    return new Definitions(
        BusinessFile.read(YamlFile.read(Scratch.file("a.yaml", yaml))), Optional.empty());
  }

  private static String lifted(Definitions before, Definitions after) {
    return String.join(" ", LiftedProtection.between(before, after, Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      emptyValue = "",
      textBlock =
          """
      [a, b]             | [b, a]                      | ""
      [a, b]             | [a]                         | ""
      [SALES, LEGACY]    | [SALES]                     | ""
      'X = 1'            | 'X = 1', SALES.ORDERS: 'Y = 1' | ""
      [a, b]             | [a, b, c]                   | The role rep gains c in groups.
      [SALES, LEGACY]    | '*'                         | The role rep gains libraries.
      "systems: [demo]," | ""                          | The role rep is no longer limited by systems.
      [execute_query]    | [execute_query, execute_sql] | The role rep gains execute_sql in tools.
      'X = 1'            | 'X = 1 OR Y = 2'            | The role rep loses or changes SALES.CUSTOMERS in rows.
      SALES.CUSTOMERS    | SALES.CUST                  | The role rep loses or changes SALES.CUSTOMERS in rows.
      rows:              | unmask: [A.B.C], rows:      | The role rep gains A.B.C in unmask.
      """)
  void aChangeToARoleCountsUnlessItOnlyRestricts(String old, String changed, String expected) {
    assertThat(
            lifted(
                policy("rep: {" + REP + "}"),
                policy("\n\n  rep: {" + REP.replace(old, changed) + "}")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      emptyValue = "",
      textBlock =
          """
    ['A.*', B.T]            | ['A.*']               | ""
    ['A.PAY*']              | ['A.PAY*', A.HR]      | ""
    [F]                     | []                    | ""
    ['A.*', B.T]            | ['A.*', 'B.*']        | The role r gains B.* in tables.
    "tables: ['A.*', B.T]," | ""                    | The role r is no longer limited by tables.
    ['A.PAY*']              | [A.PAY]               | The role r loses or changes A.PAY* in deny.
    [F]                     | [F, G]                | The role r gains G in functions.
    [a, b]                  | [a]                   | The role r, which restricts its members' other roles, loses a group.
    "r:"                    | "s:"                  | The role s is new. The role r, which restricts its members' other roles, is removed.
    """)
  void soDoesOneToItsTablesDenyOrFunctions(String old, String changed, String expected) {
    String role =
        "r: {groups: [a, b], libraries: [A, B], tables: ['A.*', B.T], deny: ['A.PAY*'], functions: [F]}";
    assertThat(lifted(policy(role), policy(role.replace(old, changed)))).isEqualTo(expected);
  }

  @Test
  void aNewRoleCountsAndARemovedOneDoesNot() {
    Definitions one = policy("rep: {" + REP + "}");
    Definitions two = policy("rep: {" + REP + "}, other: {" + REP + "}");

    assertThat(lifted(one, two)).isEqualTo("The role other is new.");
    assertThat(lifted(two, one)).isEmpty();
  }

  @Test
  void aPartThatNobodyHasJudgedCounts() {
    Definitions before = policy("rep: {" + REP + "}");
    Policy other = new Policy(before.policy().orElseThrow().roles(), "roles", null);

    assertThat(lifted(before, new Definitions(Business.NONE, Optional.of(other))))
        .isEqualTo("The policy's groupsClaim changed.");
  }

  @Test
  void aNarrowerMaskPatternCounts() {
    String wide = "version: 1\nmasking: {'*.*': {'*SSN': redact}}";
    assertThat(lifted(business(wide), business(wide.replace("*.*", "HR.*"))))
        .isEqualTo("The mask on *.*.*SSN is removed or changed.");
  }

  @Test
  void aRemovedOrChangedMaskCounts() {
    assertThat(lifted(business("version: 1\ninstructions: Hello"), business(MASKS))).isEmpty();
    for (String changed :
        List.of("version: 1\ninstructions: Hello", MASKS.replace("redact", "last4"))) {
      assertThat(lifted(business(MASKS), business(changed)))
          .isEqualTo("The mask on SALES.CUSTOMERS.EMAIL is removed or changed.");
    }
  }
}
