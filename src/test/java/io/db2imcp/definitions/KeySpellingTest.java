package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.IbmSecurity;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.testing.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeySpellingTest {
  private static IbmFile ibm(String rest) {
    return IbmFile.read(
        YamlFile.read(
            Scratch.file(
                "a.yaml",
                "Tools:\n  t: {source: s, description: D, statement: VALUES 1, " + rest + "}")));
  }

  private static IbmSecurity security(IbmFile file) {
    return ((IbmOptions) file.tools().get(0).options()).security();
  }

  @Test
  void letterCaseDoesNotMatterInIbmsFormat() {
    assertThat(ibm("Enabled: false").disabled()).containsExactly("t");
    assertThat(security(ibm("SECURITY: {forbiddenkeywords: [DROP]}")).forbiddenKeywords())
        .containsExactly("DROP");
  }

  @Test
  void norInBusinessYamlOrThePolicy() {
    YamlNode masks =
        YamlFile.read(Scratch.file("a.yaml", "Version: 1\nMasking: {A.B: {C: redact}}"));
    YamlNode policy =
        YamlFile.read(
            Scratch.file(
                "p.yaml",
                "VERSION: 1\nRoles: {Rep: {Groups: [a], Libraries: [A], Rows: {A.B: C = 1}}}"));

    assertThat(BusinessFile.read(masks).masks()).hasSize(1);
    assertThat(PolicyFile.roles(policy).get(0).name()).isEqualTo("Rep");
    assertThat(PolicyFile.roles(policy).get(0).rows()).hasSize(1);
  }

  @Test
  void aKeyInTwoSpellingsIsRefused() {
    assertThatThrownBy(() -> ibm("enabled: true, Enabled: false"))
        .hasMessageContaining("in other letter case");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "enable: false",
        "disabled: true",
        "securty: {}",
        "security: {forbidden_keywords: [DROP]}",
        "security: {maxQueryLenght: 5}"
      })
  void aNearMissOfARestrictingKeyIsRefused(String written) {
    assertThatThrownBy(() -> ibm(written))
        .hasMessageContaining("a.yaml:2: Unknown key")
        .hasMessageContaining("Did you mean");
  }

  @Test
  void anyOtherNearMissIsWarnedOfAndAForeignKeyIsNot() {
    assertThat(ibm("rows_to_fetch: 5, owner: me").warnings())
        .singleElement()
        .asString()
        .contains("Did you mean rowsToFetch?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"security: {readonly: false}", "Security: {readOnly: false}"})
  void onlyTheExactKeysLetAToolWrite(String written) {
    assertThat(security(ibm(written)).readOnly()).isTrue();
    assertThat(ibm(written).warnings()).singleElement().asString().contains("stays read-only");
    assertThat(security(ibm("security: {readOnly: false}")).readOnly()).isFalse();
  }
}
