package io.db2imcp.demo.model;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The errors that the demo gives: Db2's codes, with texts of our own. */
public enum Db2Error {
  TOO_COMPLEX(
      -101,
      "54001",
      "SQL statement too long or complex.",
      "The statement is nested too deeply or expands too far.",
      "Split it into simpler statements."),
  BAD_TOKEN(
      -104,
      "42601",
      "Token &1 was not valid. Valid tokens: &2.",
      "The syntax is wrong at or just before &1.",
      "Correct the statement near that token."),
  NAME_TOO_LONG(
      -107,
      "42622",
      "&1 too long. Maximum &2 characters.",
      "The name is longer than its kind allows.",
      "Use a shorter name."),
  NESTED_AGGREGATE(
      -112,
      "42607",
      "Argument of function &1 contains another function.",
      "One aggregate is inside another.",
      "Compute the inner one in a table expression."),
  BAD_COMPARISON(
      -115,
      "42601",
      "Comparison operator &1 not valid.",
      "The operator cannot be used in this place or with these operands.",
      "Use a scalar subquery, or compare one value at a time."),
  VALUE_COUNT(
      -117,
      "42802",
      "Statement contains wrong number of values.",
      "The values do not match the columns in number.",
      "Give one value for each column."),
  MISPLACED_AGGREGATE(
      -120,
      "42903",
      "Use of function &1 not valid.",
      "An aggregate or OLAP function cannot be used in this clause.",
      "Move it to the select list or to HAVING."),
  NOT_GROUPED(
      -122,
      "42803",
      "Column &1 or expression in SELECT list not valid.",
      "&1 is neither grouped nor inside an aggregate.",
      "Repeat the expression in GROUP BY, or aggregate it."),
  BAD_ORDINAL(
      -125,
      "42805",
      "ORDER BY column number &1 not valid.",
      "The result has no such column.",
      "Use the position of a result column."),
  BAD_SUBSTRING(
      -138,
      "22011",
      "Argument of substringing function not valid.",
      "The start or the length lies outside the string.",
      "Correct the start or the length."),
  READ_ONLY(
      -150,
      "42807",
      "View, index, or table &1 in &2 read-only.",
      "Its rows cannot be changed.",
      "Change the underlying table."),
  NOT_A_TABLE(
      -156,
      "42809",
      "&1 in &2 not a table.",
      "The statement needs another kind of object.",
      "Name an object of the right kind."),
  COLUMN_COUNT(
      -158,
      "42811",
      "Number of columns specified for &1 not consistent.",
      "The column list and the query differ in length.",
      "Name each result column once."),
  ARGUMENT_COUNT(
      -170,
      "42605",
      "Number of arguments for function &1 not valid.",
      "&1 takes another number of arguments.",
      "Correct the arguments."),
  BAD_ARGUMENT(
      -171,
      "42815",
      "Argument of function &1 not valid.",
      "The type, length or value of an argument does not suit &1.",
      "Correct or cast the argument."),
  BAD_DATETIME(
      -180,
      "22007",
      "Syntax of date, time, or timestamp value not valid.",
      "The string is in no known format.",
      "Write dates as yyyy-mm-dd and times as hh:mm:ss."),
  DATETIME_RANGE(
      -181,
      "22007",
      "Value in date, time, or timestamp string not valid.",
      "A part of the value is out of range.",
      "Correct the value."),
  BAD_DURATION(
      -182,
      "42816",
      "A date, time, or timestamp expression not valid.",
      "The operands cannot be added or subtracted.",
      "Use a labeled duration, such as 30 DAYS."),
  BAD_KEYWORD(
      -199,
      "42601",
      "Keyword &1 not expected. Valid tokens: &2.",
      "The syntax is wrong at or just before &1.",
      "Correct the statement near that keyword."),
  AMBIGUOUS(
      -203,
      "42702",
      "Name &1 is ambiguous.",
      "More than one table has a column &1.",
      "Qualify the column."),
  NOT_FOUND(
      -204,
      "42704",
      "&1 in &2 type *&3 not found.",
      "There is no &1 of that type in &2.",
      "Check the name and the library, then try again."),
  NOT_IN_TABLE(
      -205,
      "42703",
      "Column &1 not in table &2 in &3.",
      "&2 has no column &1.",
      "Check the column name and its qualifier."),
  NO_COLUMN(
      -206,
      "42703",
      "Column or global variable &1 not found.",
      "No table in reach of this clause has a column &1.",
      "Check the name against the columns of the tables."),
  BAD_ORDER(
      -214,
      "42822",
      "ORDER BY expression is not valid.",
      "After DISTINCT or a set operator, only result columns can be sorted.",
      "Select the expression, and sort by its name or position."),
  DEMO_LIMIT(
      -270,
      "42997",
      "The demo cannot run &1.",
      "This is a limit of the demo, not of Db2 for i.",
      "Write the statement another way, or run it on an IBM i."),
  MARKER_COUNT(
      -313,
      "07001",
      "Number of host variables not valid.",
      "A parameter marker has no value.",
      "Give one value for each marker."),
  NO_CONVERSION(
      -332,
      "57017",
      "Character conversion between CCSID &1 and CCSID &2 not valid.",
      "Text in CCSID 65535 cannot be converted.",
      "Cast one operand to the CCSID of the data."),
  NOT_COMPARABLE(
      -401,
      "42818",
      "Comparison operator &1 operands not compatible.",
      "The types of the operands cannot be compared.",
      "Cast one operand to the type of the other."),
  NOT_NUMERIC(
      -402,
      "42819",
      "&1 use not valid.",
      "An operand is not a number.",
      "Cast the operand to a numeric type."),
  TOO_LONG(
      -404,
      "22001",
      "Value for column or variable too long.",
      "The string is longer than its target.",
      "Shorten the value."),
  NULL_NOT_ALLOWED(
      -407,
      "23502",
      "Null values not allowed in column or variable.",
      "A NOT NULL column would be null.",
      "Give the column a value."),
  NOT_ASSIGNABLE(
      -408,
      "42821",
      "Value for column, variable, or parameter &1 not compatible.",
      "The type of the value does not suit &1.",
      "Cast the value."),
  SUBQUERY_WIDTH(
      -412,
      "42823",
      "Subquery with more than one result column not valid.",
      "One value is needed here.",
      "Select one column."),
  INCOMPATIBLE_RESULTS(
      -415,
      "42825",
      "Operands of &1 not compatible.",
      "The values have no common type.",
      "Cast them to one type."),
  UNTYPED_MARKER(
      -418,
      "42610",
      "Use of parameter marker or NULL not valid.",
      "Nothing gives it a type.",
      "Write CAST(? AS type) or CAST(NULL AS type)."),
  BAD_NUMBER(
      -420,
      "22018",
      "Character in CAST argument not valid.",
      "The string does not hold a number.",
      "Correct the value, or leave out such rows."),
  OPERAND_WIDTH(
      -421,
      "42826",
      "Number of columns not consistent.",
      "The operands have different numbers of columns.",
      "Give each the same number."),
  RAISED(
      -438,
      "70001",
      "Message &1 returned from SIGNAL, RESIGNAL, or RAISE_ERROR.",
      "The statement raised an error of its own.",
      "See the message."),
  NO_SIGNATURE(
      -440,
      "42884",
      "Routine &1 in &2 not found with specified parameters.",
      "No routine of that name takes these arguments.",
      "Check their number, names and types."),
  BAD_CAST(
      -461,
      "42846",
      "Cast from &1 to &2 not supported.",
      "There is no conversion between these types.",
      "Convert by way of a string."),
  NO_PARENT(
      -530,
      "23503",
      "Operation not allowed by referential constraint.",
      "The foreign key matches no parent row.",
      "Add the parent row first."),
  HAS_CHILDREN(
      -532,
      "23504",
      "Delete prevented by referential constraint.",
      "Other rows refer to this one.",
      "Delete those rows first."),
  CHECK_FAILED(
      -545,
      "23513",
      "INSERT, UPDATE, or MERGE not allowed by CHECK constraint.",
      "A row breaks a constraint of the table.",
      "Correct the values."),
  SERVICE_FAILED(
      -443,
      "38501",
      "Trigger program or external routine detected an error.",
      "It ended with the message &1: &2.",
      "Correct the cause, then try again."),
  NOT_AUTHORIZED(
      -551,
      "42501",
      "Not authorized to object &1 in &2 type *FILE.",
      "The user profile has no authority to the object, or the object belongs to the system.",
      "Ask an administrator for the authority, or use another object."),
  EXISTS(
      -601,
      "42710",
      "&1 in &2 type *&3 already exists.",
      "The name is taken.",
      "Choose another name, or drop the object."),
  BAD_ATTRIBUTE(
      -604,
      "42611",
      "Attributes not valid.",
      "A length, precision or scale is out of range.",
      "Correct the data type."),
  DUPLICATE_COLUMN(
      -612,
      "42711",
      "&1 is a duplicate column name.",
      "Two columns have one name.",
      "Rename one of them."),
  GENERATED(
      -798,
      "428C9",
      "Value cannot be specified for GENERATED ALWAYS column.",
      "The database gives this column its value.",
      "Leave the column out, or write DEFAULT."),
  OVERFLOW(
      -802,
      "22003",
      "Data conversion or data mapping error.",
      "A number is too large for its type.",
      "Cast the operands to a larger type."),
  DIVISION_BY_ZERO(
      -802,
      "22012",
      "Data conversion or data mapping error.",
      "A number was divided by zero.",
      "Guard the divisor with NULLIF."),
  INVALID_NUMBER(
      -802,
      "22023",
      "Data conversion or data mapping error.",
      "A zoned field holds blanks.",
      "Correct the data, or test the field with HEX."),
  DUPLICATE_KEY(
      -803,
      "23505",
      "Duplicate key value specified.",
      "A unique key already has this value.",
      "Use another value."),
  MANY_ROWS(
      -811,
      "21000",
      "Result of SELECT more than one row.",
      "A subquery that must give one value gave several.",
      "Narrow the subquery, or aggregate it."),
  SYSTEM(
      -901,
      "58004",
      "SQL system error.",
      "The demo cannot use its folder: &1.",
      "Check that the folder can be written, or name another."),
  IN_USE(
      -913,
      "57033",
      "Row or object &1 in use.",
      "Another job holds a lock on it.",
      "Try again when that job has ended."),
  CANCELLED(
      -952,
      "57014",
      "Processing of the SQL statement ended.  Reason code 1.",
      "The statement was cancelled or ran out of time.",
      "Run it again, or narrow it."),
  NO_QUALIFIER(
      -5001,
      "42703",
      "Column qualifier or table &1 undefined.",
      "No table in reach of this clause is called &1.",
      "Use the correlation name, if the table has one.");

  private static final Pattern PLACEHOLDER = Pattern.compile("&(\\d)");

  private final int code;
  private final String state;
  private final String text;
  private final String help;

  Db2Error(int code, String state, String text, String cause, String recovery) {
    this.code = code;
    this.state = state;
    this.text = text;
    this.help = "Cause . . . . . :   " + cause + " Recovery  . . . :   " + recovery;
  }

  public int code() {
    return code;
  }

  public String messageId() {
    return String.format(Locale.ROOT, "SQL%04d", -code);
  }

  /** The first-level text, with its placeholders. */
  public String text() {
    return text;
  }

  /** The second-level text, with its placeholders. */
  public String help() {
    return help;
  }

  public Failure with(Object... values) {
    return inState(state, values);
  }

  public Failure inState(String sqlState, Object... values) {
    String filled =
        PLACEHOLDER
            .matcher(text + " " + help)
            .replaceAll(
                at ->
                    Matcher.quoteReplacement(values[Integer.parseInt(at.group(1)) - 1].toString()));
    return new Failure("[" + messageId() + "] " + filled, sqlState, code);
  }
}
