package io.db2imcp.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PersonalColumnsTest {
  private static Optional<PersonalColumns.Finding> find(
      String name, String type, int length, @Nullable String text) {
    return PersonalColumns.of(
        new Column(
            name, name, 1, type, length, 0, length, false, "N", null, text, name, 37, false,
            false));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      EMAIL, VARCHAR, 80, , EMAIL
      CMEMAL, CHAR, 50, , EMAIL
      C1, CHAR, 50, E-mail address, EMAIL
      WPPH1, CHAR, 20, Phone Number, PHONE
      CMTEL, NUMERIC, 10, , PHONE
      C2, CHAR, 20, Téléphone, PHONE
      ABTAX, CHAR, 20, Tax ID, NATIONAL_ID
      TAX_ID, CHAR, 20, , NATIONAL_ID
      EMSSN, NUMERIC, 9, , NATIONAL_ID
      YADOB, NUMERIC, 6, Date - Birth, BIRTH_DATE
      BIRTHDATE, DATE, 4, , BIRTH_DATE
      AYCBNK, CHAR, 20, Bank Account Number, BANK_ACCOUNT
      CARD_NO, CHAR, 19, , CARD
      YASAL, DECIMAL, 11, 'Rate - Salary, Annual', PAY
      ALADD1, CHAR, 40, Address Line 1, ADDRESS
      CMADR2, CHAR, 30, , ADDRESS
      ABAN8, NUMERIC, 8, Address Number,
      ADDRESS_ID, INTEGER, 4, ,
      ODTAX, DECIMAL, 15, Amount - Tax,
      PHONE_TYPE, CHAR, 10, ,
      CMEML, CHAR, 1, Send e-mail,
      CLASSNO, CHAR, 10, Class number,
      HOTEL_NAME, CHAR, 30, ,
      GLACCT, CHAR, 12, Account number,
      SALES, DECIMAL, 11, ,
      """)
  void judgesByNamesTextAndType(
      String name,
      String type,
      int length,
      @Nullable String text,
      PersonalColumns.@Nullable Kind kind) {
    assertThat(find(name, type, length, text).map(PersonalColumns.Finding::kind))
        .isEqualTo(Optional.ofNullable(kind));
  }

  @Test
  void givesItsReason() {
    assertThat(find("CMTAX", "CHAR", 20, "Tax ID").orElseThrow().reason())
        .isEqualTo("its text \"Tax ID\" suggests a tax or national id");
  }
}
