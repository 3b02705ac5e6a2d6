sources:
  demo: { host: "${DB2i_HOST}", user: u, password: p }
  plant: { host: "${DB2i_HOST}", user: u, password: p }

shared: &tool { source: demo, description: For a test. }

tools:
  rate-list:
    source: demo
    description: Some exchange rates.
    statement: SELECT VAKOD FROM LEGACY.VALUTAÅ WHERE VAKOD IN (:codes) AND VAKURSÅ < :below
    parameters:
      - { name: codes, type: array, itemType: string, enum: [EUR, GBP, USD], maxLength: 2, description: Currencies }
      - { name: below, type: float, default: 12.5, min: 0.5, max: 99 }
    idempotentHint: false
    openWorldHint: false
    domain: finance
    metadata: { tier: 2 }
    annotations:
      title: Rates
      idempotentHint: true
      owner: treasury
      toolsets: [ignored]
      customMetadata: { tier: 1, team: fx }

  omitted:
    <<: *tool
    statement: |
      SELECT CAST(:plain AS VARCHAR(5)) AS P, -- it's 10:30
        CASE WHEN CAST(:tested AS VARCHAR(5)) IS NULL THEN 'null' END AS T,
        CAST(:nulled AS VARCHAR(5)) AS D, CAST(:number AS INTEGER) AS N
      FROM SYSIBM.SYSDUMMY1
    parameters:
      - { name: plain, type: string, required: false, maxLength: 2 }
      - { name: tested, type: string, required: false }
      - { name: nulled, type: string, default: null }
      - { name: number, type: integer, required: false }

  in_order:
    <<: *tool
    statement: SELECT CAST(? AS INTEGER) AS A, CAST(? AS VARCHAR(5)) AS B FROM SYSIBM.SYSDUMMY1
    parameters:
      - { name: first, type: integer, required: false }
      - { name: second, type: string, pattern: '\d{2}$' }

  any_query:
    <<: *tool
    statement: |
      :sql
    parameters: [{ name: sql, type: string }]
    security: { forbiddenKeywords: [PAYROLL] }

  default_rows: &orders
    <<: *tool
    statement: SELECT ORDERNO FROM SALES.ORDERS
  few_rows: { <<: *orders, rowsToFetch: 7 }
  all_rows: { <<: *orders, rowsToFetch: 7, fetchAllRows: true, source: plant }

  as_markdown: &markdown
    <<: *tool
    statement: SELECT ID, CASE ID WHEN 1 THEN 'a|b' END AS T FROM SALES.EDGE_VALUES WHERE ID <= :most ORDER BY ID
    parameters: [{ name: most, type: integer }]
    responseFormat: markdown
    maxDisplayRows: 2
  as_ascii: { <<: *markdown, tableFormat: ascii }
  as_grid: { <<: *markdown, tableFormat: grid }
  as_compact: { <<: *markdown, tableFormat: compact }
  long_cell:
    <<: *tool
    statement: SELECT REPEAT('x', 51) AS X FROM SYSIBM.SYSDUMMY1
    responseFormat: markdown

toolsets:
  money: { tools: [rate-list, all_rows] }
  daily: { description: Every day, tools: [rate-list, few_rows] }
  hidden: { tools: [all_rows] }
