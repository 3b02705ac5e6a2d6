<?xml version="1.0" encoding="UTF-8"?>
<!-- An IBM i, as the system "default". The launcher makes its data source from this one, with
     DB2I_JDBC_OPTIONS on top. For a server of your own, copy it once for each system.

  dataSource
    type                   With none, Liberty picks jt400's XA data source.
    isolationLevel         Liberty's default for Db2, repeatable read, would lock production rows.
    transactional          No statement joins a JTA transaction, so files need no journal.
  connectionManager
    maxIdleTime, reapTime  Each a third of DB2I_IDLE_TIMEOUT. An idle job can hold locks on the files it read.
    agedTimeout            jt400's data source cannot ping, so old connections are replaced instead.
  properties
    access                 Queries and CALL only. GENERATE_SQL is a CALL; the guard refuses callers' CALLs.
    naming                 With SQL naming, no table is found through the library list behind the guard's back.
    errors                 Each message brings its cause and recovery, with no second query.
    dateFormat             The job's format may have two-digit years, which lose dates outside 1940 to 2039.
    timeFormat             jis has colons and seconds; iso has dots, usa no seconds.
    decimalSeparator       The job's may be a comma, and Db2 would then read 1,2 as one number.
    translateBinary        Old files keep their text in CCSID 65535.
    extendedMetaData       Off: it costs time and relabels columns with their headings.
    queryTimeoutMechanism  The default only compares the optimizer's estimate, and needs *JOBCTL.
    blockSize              512 KB a round trip, the most there is.
    lobThreshold           Smaller LOBs come with their row. Liberty's default fetches each on its own.
    tcpNoDelay             Without it, each new statement can wait for a delayed acknowledgement.
    threadUsed, soTimeout  No reader thread for each connection, so that a read from a silent host can
                           time out. Keep soTimeout above QUERY_TIMEOUT and EXPORT_TIMEOUT.
    secure                 Without TLS only the password is protected. Switch it on where the host has it.
-->
<server>
  <library id="jt400">
    <file name="${server.config.dir}/jdbc/jt400.jar"/>
  </library>
  <dataSource id="default" jndiName="jdbc/db2i/default" type="javax.sql.DataSource" transactional="false"
              isolationLevel="TRANSACTION_READ_UNCOMMITTED" statementCacheSize="50">
    <jdbcDriver libraryRef="jt400"/>
    <connectionManager maxPoolSize="20" connectionTimeout="30s" maxIdleTime="200s" reapTime="200s"
                       agedTimeout="2h"/>
    <properties.db2.i.toolbox
        serverName="${DB2I_HOSTNAME}" user="${DB2I_USERNAME}" password="${DB2I_PASSWORD}"
        access="read call" naming="sql" errors="full" prompt="false"
        dateFormat="iso" timeFormat="jis" decimalSeparator="." translateBinary="true" extendedMetaData="false"
        queryTimeoutMechanism="cancel" blockSize="512" lobThreshold="32768"
        tcpNoDelay="true" keepAlive="true" loginTimeout="15s" threadUsed="false" soTimeout="150000"
        secure="false"/>
  </dataSource>
</server>
