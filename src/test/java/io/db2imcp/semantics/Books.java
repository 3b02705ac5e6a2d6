package io.db2imcp.semantics;

import io.db2imcp.testing.Demo;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The demo's rows as Java objects, read past the product, with no join, filter or sum in SQL. */
final class Books {
  record Customer(int number, String country, String city, boolean deleted) {}

  record Order(Customer customer, LocalDate date, String status, BigDecimal total) {}

  record Line(Order order, String item, BigDecimal quantity, BigDecimal price) {}

  record Invoice(Customer customer, LocalDate date, String status, BigDecimal amount) {}

  record Payment(Invoice invoice, LocalDate date, String method, BigDecimal amount) {}

  private interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private static final Map<String, String> ORDER_STATUS =
      Map.of("O", "open", "H", "held", "C", "closed");
  private static final Map<String, String> INVOICE_STATUS =
      Map.of("O", "open", "P", "paid", "V", "void");
  private static final Map<String, String> METHOD =
      Map.of("B", "bank transfer", "C", "card", "K", "cheque");

  private final Map<Integer, Customer> customers = new HashMap<>();
  private final Map<Integer, Order> orders = new HashMap<>();
  private final Map<Integer, Invoice> invoices = new HashMap<>();
  private final List<Line> lines = new ArrayList<>();
  private final List<Payment> payments = new ArrayList<>();

  Books() {
    read(
        "SALES.CUSTOMERS",
        r ->
            customers.put(
                r.getInt("CUSTNO"),
                new Customer(
                    r.getInt("CUSTNO"),
                    r.getString("COUNTRY"),
                    r.getString("CITY"),
                    r.getString("DELFLG").equals("Y"))));
    read(
        "SALES.ORDERS",
        r ->
            orders.put(
                r.getInt("ORDERNO"),
                new Order(
                    customers.get(r.getInt("CUSTNO")),
                    r.getDate("ORDER_DATE").toLocalDate(),
                    ORDER_STATUS.get(r.getString("STATUS")),
                    r.getBigDecimal("TOTAL"))));
    read(
        "SALES.ORDER_LINES",
        r ->
            lines.add(
                new Line(
                    orders.get(r.getInt("ORDERNO")),
                    r.getString("ITEMNO").strip(),
                    r.getBigDecimal("QTY"),
                    r.getBigDecimal("PRICE"))));
    read(
        "LEGACY.INVHDR",
        r ->
            invoices.put(
                r.getInt("IHINVN"),
                new Invoice(
                    customers.get(r.getInt("IHCUST")),
                    date(r.getInt("IHDATE")),
                    INVOICE_STATUS.get(r.getString("IHSTAT")),
                    r.getBigDecimal("IHAMT"))));
    read(
        "LEGACY.PAYHST",
        r ->
            payments.add(
                new Payment(
                    invoices.get(r.getInt("PHINVN")),
                    date(r.getInt("PHDATE")),
                    METHOD.get(r.getString("PHMETH")),
                    r.getBigDecimal("PHAMT"))));
  }

  Stream<Customer> liveCustomers() {
    return customers.values().stream().filter(customer -> !customer.deleted());
  }

  Stream<Order> orders() {
    return orders.values().stream();
  }

  Stream<Line> lines() {
    return lines.stream();
  }

  Stream<Invoice> owedInvoices() {
    return invoices.values().stream().filter(invoice -> !invoice.status().equals("void"));
  }

  Stream<Payment> payments() {
    return payments.stream();
  }

  private static LocalDate date(int cyymmdd) {
    return cyymmdd == 0
        ? null
        : LocalDate.parse("" + (19_000_000 + cyymmdd), DateTimeFormatter.BASIC_ISO_DATE);
  }

  private static void read(String table, RowReader reader) {
    try (Connection connection = DriverManager.getConnection(Demo.url());
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT * FROM " + table)) {
      while (row.next()) {
        reader.read(row);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
