sources:
  ibmi-system:
    host: ${DB2i_HOST}
    user: ${DB2i_USER}
    password: ${DB2i_PASS}
tools:
  large_orders:
    source: ibmi-system
    description: Orders above an amount, in some states.
    statement: SELECT ORDERNO, TOTAL FROM SALES.ORDERS WHERE STATUS IN (:states) AND TOTAL > :above
    parameters:
      - { name: states, type: array, itemType: string, enum: [O, H, C] }
      - { name: above, type: float, default: 5000, min: 0 }
toolsets:
  sales: { title: Sales, tools: [large_orders] }
