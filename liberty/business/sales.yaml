# What the demo's SALES library means. docs/business-yaml.md describes every key.
version: 1

instructions: >
  For a customer, start with find_customers, then pass its CUSTNO to customer_orders.
  For sales figures, prefer sales_by_country and top_items to SQL of your own.

tools:
  - name: find_customers
    title: Find customers
    toolset: sales
    description: Customers whose name contains a text, in any case. Deleted customers are left out.
    parameters:
      name: { type: string, maxLength: 60, description: Part of the customer's name }
      country: { type: string, maxLength: 2, required: false, description: "ISO code, such as DE" }
    maxRows: 50
    sql: |
      SELECT CUSTNO, NAME, CITY, COUNTRY, EMAIL, TAX_ID
      FROM SALES.CUSTOMERS
      WHERE DELFLG = 'N'
        AND LOCATE(UPPER(CAST(:name AS VARCHAR(240) CCSID 1208)), UPPER(NAME)) > 0
        AND COUNTRY = COALESCE(NULLIF(UPPER(CAST(:country AS VARCHAR(2))), ''), COUNTRY)
      ORDER BY NAME, CUSTNO

  - name: customer_orders
    title: Orders of a customer
    toolset: sales
    description: The orders of one customer, newest first.
    parameters:
      customer: { type: integer, description: The customer's CUSTNO }
      status: { type: enum, enum: [O, H, C], required: false, description: "O open, H held, C closed" }
    maxRows: 100
    sql: |
      SELECT ORDERNO, ORDER_DATE, STATUS, TOTAL
      FROM SALES.ORDERS
      WHERE CUSTNO = :customer AND STATUS = COALESCE(CAST(:status AS CHAR(1)), STATUS)
      ORDER BY ORDER_DATE DESC, ORDERNO DESC

  - name: sales_by_country
    title: Sales by country
    toolset: sales
    description: The number and value of orders for each country, optionally from a date.
    parameters:
      since: { type: date, required: false, description: The first order date to count }
      include_held: { type: boolean, default: true, description: Whether held orders count }
    chart: { type: bar, x: COUNTRY, y: [SALES] }
    sql: |
      SELECT C.COUNTRY, COUNT(*) AS ORDERS, SUM(O.TOTAL) AS SALES
      FROM SALES.ORDERS O JOIN SALES.CUSTOMERS C ON C.CUSTNO = O.CUSTNO
      WHERE C.DELFLG = 'N'
        AND O.ORDER_DATE >= COALESCE(CAST(:since AS DATE), O.ORDER_DATE)
        AND (COALESCE(CAST(:include_held AS INTEGER), 1) = 1 OR O.STATUS <> 'H')
      GROUP BY C.COUNTRY
      ORDER BY SALES DESC

  - name: top_items
    title: Best-selling items
    toolset: sales
    description: The ten items with the highest sales in a year.
    parameters:
      year: { type: integer, description: The year of the order date }
    sql: |
      SELECT I.ITEMNO, I.DESCR, SUM(L.QTY) AS UNITS, SUM(L.QTY * L.PRICE) AS SALES
      FROM SALES.ORDER_LINES L
      JOIN SALES.ORDERS O ON O.ORDERNO = L.ORDERNO
      JOIN SALES.ITEMS I ON I.ITEMNO = L.ITEMNO
      WHERE YEAR(O.ORDER_DATE) = :year
      GROUP BY I.ITEMNO, I.DESCR
      ORDER BY SALES DESC
      FETCH FIRST 10 ROWS ONLY

annotations:
  SALES.CUSTOMERS:
    entity: customer
    description: One row for each customer, deleted ones included
    columns:
      COUNTRY: Two-letter ISO code, such as DE or US
      CREDIT_LIMIT: The most that the customer may owe
      DELFLG: Y if the customer was deleted, else N
    filters:
      - sql: DELFLG = 'N'
        columns: [DELFLG]
        reason: deleted customers stay in the file
    relations:
      - table: SALES.ORDERS
        join: { CUSTNO: CUSTNO }
        cardinality: one-to-many
      - table: LEGACY.INVHDR
        join: { CUSTNO: IHCUST }
        cardinality: one-to-many
        description: The customer's invoices. No foreign key says so

  SALES.ORDERS:
    entity: sales_order
    description: One row for each order
    columns:
      TOTAL: The sum of the order's lines
    codes:
      STATUS: { O: open, H: held, C: closed }
    relations:
      - { table: SALES.CUSTOMERS, join: { CUSTNO: CUSTNO }, cardinality: many-to-one }
      - { table: SALES.ORDER_LINES, join: { ORDERNO: ORDERNO }, cardinality: one-to-many }

  SALES.ORDER_LINES:
    entity: sales_order
    description: One row for each item on an order. Its value is QTY * PRICE
    columns:
      PRICE: The unit price charged, which may differ from the item's list price
    relations:
      - { table: SALES.ORDERS, join: { ORDERNO: ORDERNO }, cardinality: many-to-one }
      - { table: SALES.ITEMS, join: { ITEMNO: ITEMNO }, cardinality: many-to-one }

  SALES.ITEMS:
    entity: item
    description: One row for each item on sale

dimensions:
  customer: { table: SALES.CUSTOMERS, column: CUSTNO, description: Customer number }
  customer_name: { table: SALES.CUSTOMERS, column: NAME, description: Customers may share a name }
  country: { table: SALES.CUSTOMERS, column: COUNTRY, description: "ISO code, such as DE" }
  city: { table: SALES.CUSTOMERS, column: CITY }
  order_date: { table: SALES.ORDERS, column: ORDER_DATE }
  order_status: { table: SALES.ORDERS, column: STATUS }
  item: { table: SALES.ITEMS, column: ITEMNO, description: Item number }
  item_name: { table: SALES.ITEMS, column: DESCR }

metrics:
  customers: { table: SALES.CUSTOMERS, sql: COUNT(*), description: Customers that are not deleted }
  orders: { table: SALES.ORDERS, sql: COUNT(*), description: Number of orders }
  revenue: { table: SALES.ORDERS, sql: SUM(TOTAL), description: Value of orders }
  average_order:
    table: SALES.ORDERS
    sql: DECIMAL(ROUND(AVG(TOTAL), 2), 11, 2)
    description: Mean value of an order
  buyers:
    table: SALES.ORDERS
    sql: COUNT(DISTINCT CUSTNO)
    description: Customers who ordered
  units: { table: SALES.ORDER_LINES, sql: SUM(QTY), description: Units ordered }
  item_revenue:
    table: SALES.ORDER_LINES
    sql: SUM(QTY * PRICE)
    description: Value of order lines. Unlike revenue, it can be split by item

masking:
  SALES.CUSTOMERS:
    EMAIL: redact
    TAX_ID: last4
