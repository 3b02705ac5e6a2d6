package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Tells from its names, text and heading whether a column seems to hold personal data. No row is
 * read, so the answer is a hint for a person to review, and never a protection.
 */
public final class PersonalColumns {
  /**
   * Why a column looks personal.
   *
   * @param reason a phrase such as {@code its text "Tax ID" suggests a tax or national id}
   */
  public record Finding(Kind kind, String reason) {}

  /** The kinds of personal data. Where several fit, the first counts. */
  public enum Kind {
    EMAIL("an e-mail address", 10, "E ?MAILS?|COURRIEL|E ?POST", "EMAIL|EMAL|EMLA|EML$"),
    PHONE(
        "a phone number",
        7,
        "(TELE|CELL)?PHONE|TELEFONO?|TEL|MOBILE|(TELE)?FAX",
        "PHON|PHN|TELNO|TELNR|TEL\\d?$|FAX|MOBIL"),
    NATIONAL_ID(
        "a tax or national id",
        6,
        "SSN|NINO|TIN|PASSPORT|SOC(IAL)? (SEC(URITY)?|INSURANCE)|NATIONAL (ID\\w*|INSURANCE)"
            + "|(TAX|TAXPAYER|VAT) (ID\\w*|NUMBER|NO|NBR|REG\\w*)|PERSONAL (ID\\w*|NUMBER)"
            + "|DRIVER ?S? LICEN[CS]E|PERSONNUMMER|STEUERNUMMER|CODICE FISCALE",
        "SSN|SOCSEC|TAXID|TXID|TAXNO|VATNO|PASSP"),
    BIRTH_DATE(
        "a date of birth",
        2,
        "BIRTH(DATE|DAY)?|DOB|BORN|GEBURTS\\w+|NAISSANCE|NACIMIENTO",
        "BIRTH|BRTH|DOB$|BDAY"),
    BANK_ACCOUNT(
        "a bank account",
        6,
        "IBAN|BANK (ACCOUNT|ACCT?|A C)|ROUTING (NUMBER|NO)|SORT CODE|BANKKONTO",
        "IBAN|BA?NKAC|BKAC"),
    CARD(
        "a payment card",
        3,
        "(CREDIT|DEBIT|PAYMENT) CARD|CARD (NUMBER|NO|NBR|NUM)|CVV|CVC",
        "CARDN|CRDNO|CCNUM|CCNO|CVV"),
    PAY(
        "a person's pay",
        3,
        "SALARY|SALARIES|WAGES?|BONUS|(GROSS|NET|BASE|ANNUAL|HOURLY) PAY|PAY RATE|HOURLY RATE"
            + "|GEHALT|SALAIRE|SALARIO",
        "SALARY|SALRY|SLRY|WAGE|PAYRT"),
    ADDRESS(
        "an address",
        10,
        "ADDRESS|ADDR|ADRESSE|STREET|STRASSE|DIRECCION",
        "ADDR|ADR\\d?$|ADD?\\d$|STREET"),
    SECRET("a password", 4, "PASSWORD|PASSWD|PASSCODE|PIN CODE", "PASSW|PSWD|PWD"),
    SENSITIVE(
        "a person's health, origin or beliefs",
        1,
        "GENDER|SEX|ETHNIC\\w*|RELIGION|DISABILITY|DIAGNOSIS|MARITAL",
        "GENDER|SEX$|ETHNIC");

    private final String phrase;
    private final int narrowest;
    private final Pattern words;
    private final Pattern abbreviation;

    Kind(String phrase, int narrowest, String words, String abbreviation) {
      this.phrase = phrase;
      this.narrowest = narrowest;
      this.words = Pattern.compile("\\b(" + words + ")\\b");
      this.abbreviation = Pattern.compile(abbreviation);
    }

    /** As in "an e-mail address". */
    public String phrase() {
      return phrase;
    }

    private boolean fits(Column column) {
      Storage storage = Storage.of(column);
      return switch (storage) {
        case DATE, TIMESTAMP -> this == BIRTH_DATE;
        case OTHER -> true;
        case TEXT -> column.width() >= narrowest;
        // An "address number" is the key of a customer or supplier.
        case NUMBER -> column.width() >= narrowest && this != ADDRESS && this != EMAIL;
      };
    }
  }

  /** Words for a column that is about such data, and holds none: "Phone type". */
  private static final Pattern ABOUT =
      Pattern.compile("\\b(TYPE|FLAG|INDICATOR|FORMAT|COUNT|Y N|ADDRESS (NUMBER|NO|ID|KEY))\\b");

  private PersonalColumns() {}

  /** Empty for a column that does not look personal. */
  public static Optional<Finding> of(Column column) {
    Map<String, String> sources = new LinkedHashMap<>();
    sources.put("name", column.name());
    sources.put("system name", column.systemName());
    sources.put("text", Objects.toString(column.text(), ""));
    sources.put("heading", Objects.toString(column.heading(), ""));
    if (sources.values().stream().anyMatch(source -> ABOUT.matcher(words(source)).find())) {
      return Optional.empty();
    }
    // A DDS name has no gaps between its words, so a part of it may match by chance. It counts
    // only where no text says what the column is.
    boolean explained =
        Stream.of(column.text(), column.heading())
            .anyMatch(text -> text != null && !text.isBlank() && !column.isNamed(text.strip()));
    for (Kind kind : Kind.values()) {
      for (Map.Entry<String, String> source : sources.entrySet()) {
        String words = words(source.getValue());
        boolean abbreviated =
            !explained && kind.abbreviation.matcher(Names.fold(source.getValue())).find();
        if (kind.fits(column) && (abbreviated || kind.words.matcher(words).find())) {
          return Optional.of(
              new Finding(
                  kind,
                  "its %s \"%s\" suggests %s"
                      .formatted(source.getKey(), source.getValue().strip(), kind.phrase)));
        }
      }
    }
    return Optional.empty();
  }

  private static String words(String text) {
    return Names.fold(StringUtils.stripAccents(text)).replaceAll("\\P{L}+", " ");
  }
}
