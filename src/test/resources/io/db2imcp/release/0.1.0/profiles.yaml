profiles:
  - name: prod
    label: Production
    host: prod.invalid
    username: MCPREAD
    password: "${PROD_PASSWORD}"
    schema: SALES
    allowedSchemas: [SALES, LEGACY]
    queryTimeout: 30
    jdbcOptions: secure=true;date format=iso
    driver: jt400
  - name: test
    host: test.invalid
    usernameFile: src/test/resources/io/db2imcp/release/0.1.0/not-a-secret.txt
    passwordFile: src/test/resources/io/db2imcp/release/0.1.0/not-a-secret.txt
    odbcOptions: NAM=1
    mapepireOptions: port=8076
