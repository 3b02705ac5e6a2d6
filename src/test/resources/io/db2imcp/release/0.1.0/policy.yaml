# Roles for the demo. To use it, set DB2I_POLICY to this file and sign in with a token: see docs/roles.md.
version: 1

roles:
  sales_rep:
    groups: [sales]
    libraries: [SALES]
    rows:
      SALES.CUSTOMERS: "COUNTRY IN (:claim.country)"
      SALES.ORDERS: >
        CUSTNO IN (SELECT CUSTNO FROM SALES.CUSTOMERS WHERE COUNTRY IN (:claim.country))
      SALES.ORDER_LINES: >
        ORDERNO IN (SELECT O.ORDERNO FROM SALES.ORDERS O JOIN SALES.CUSTOMERS C ON C.CUSTNO = O.CUSTNO
                    WHERE C.COUNTRY IN (:claim.country))

  controller:
    groups: [finance]
    libraries: [SALES, PAYROLL]
    unmask: [SALES.CUSTOMERS.TAX_ID]
