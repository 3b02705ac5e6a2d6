# What the demo's LEGACY library means: DDS files, whose names and codes explain nothing.
version: 1

instructions: >
  Dates in LEGACY are numbers in the form CYYMMDD, where C is 0 for 19xx and 1 for 20xx:
  1240131 is 2024-01-31, and 0 means no date. Add 19000000 to get YYYYMMDD.

annotations:
  LEGACY.INVHDR:
    entity: invoice
    description: One row for each invoice, void ones included
    columns:
      IHINVN: Invoice number
      IHCUST: Customer number
      IHDATE: Invoice date as CYYMMDD, or 0 if it has none
      IHSTAT: Invoice status
      IHAMT: Invoice amount
    formats: { IHDATE: cyymmdd }
    codes:
      IHSTAT: { O: open, P: paid, V: void }
    filters:
      - sql: IHSTAT <> 'V'
        columns: [IHSTAT]
        reason: void invoices were never owed
    relations:
      - { table: SALES.CUSTOMERS, join: { IHCUST: CUSTNO }, cardinality: many-to-one }
      - { table: LEGACY.PAYHST, join: { IHINVN: PHINVN }, cardinality: one-to-many }

  LEGACY.PAYHST:
    entity: payment
    description: One row for each payment. Closed years are in other members of the file
    columns:
      PHINVN: The invoice that was paid
      PHDATE: Payment date as CYYMMDD
      PHMETH: Payment method
    formats: { PHDATE: cyymmdd }
    codes:
      PHMETH: { B: bank transfer, C: card, K: cheque }
    relations:
      - { table: LEGACY.INVHDR, join: { PHINVN: IHINVN }, cardinality: many-to-one }

dimensions:
  invoice_date: { table: LEGACY.INVHDR, column: IHDATE }
  invoice_status: { table: LEGACY.INVHDR, column: IHSTAT }
  payment_date: { table: LEGACY.PAYHST, column: PHDATE }
  payment_method: { table: LEGACY.PAYHST, column: PHMETH }

metrics:
  invoiced: { table: LEGACY.INVHDR, sql: SUM(IHAMT), description: Invoiced amount }
  invoices: { table: LEGACY.INVHDR, sql: COUNT(*), description: Number of invoices }
  outstanding:
    table: LEGACY.INVHDR
    sql: SUM(CASE WHEN IHSTAT = 'O' THEN IHAMT ELSE 0 END)
    description: Invoiced and not yet paid
  received: { table: LEGACY.PAYHST, sql: SUM(PHAMT), description: Payments received }
