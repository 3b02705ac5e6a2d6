<?xml version="1.0" encoding="UTF-8"?>
<!-- What a Liberty of your own needs for db2i-mcp.war. Include this file, or copy its lines. Put the
     WAR in apps/ and jt400.jar in jdbc/, and give the variables in server.env. -->
<server>
  <featureManager>
    <feature>servlet-6.0</feature>
    <feature>cdi-4.0</feature>
    <feature>jndi-1.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpJwt-2.1</feature>
  </featureManager>

  <webApplication id="db2i-mcp" location="db2i-mcp.war" contextRoot="/db2i">
    <!-- For the toolset history, which decodes journal entries with jt400's converters, add:
         <classloader commonLibraryRef="jt400"/> -->
  </webApplication>

  <!-- One data source for each IBM i. These defaults work, but add secure="true" and dateFormat="iso".
       ibmi.xml has all the properties that we advise, with their reasons. -->
  <library id="jt400">
    <file name="${server.config.dir}/jdbc/jt400.jar"/>
  </library>
  <authData id="db2i" user="${DB2I_USERNAME}" password="${DB2I_PASSWORD}"/>
  <dataSource jndiName="jdbc/db2i/prod" containerAuthDataRef="db2i">
    <jdbcDriver libraryRef="jt400"/>
    <properties.db2.i.toolbox serverName="${DB2I_HOSTNAME}"/>
  </dataSource>

  <!-- For tokens. The filter leaves the server's other applications to their own sign-on. -->
  <mpJwt id="defaultMpJwt" userNameAttribute="sub" clockSkew="30s" authFilterRef="db2i-mcp"/>
  <authFilter id="db2i-mcp">
    <webApp name="db2i-mcp" matchType="equals"/>
  </authFilter>

  <!-- Leave these out if the server has them. With no default keystore, mpJwt is off and logs no error. -->
  <keyStore id="defaultKeyStore" password="${DB2I_KEYSTORE_PASSWORD}"/>
  <ltpa keysPassword="${DB2I_KEYSTORE_PASSWORD}"/>
  <ssl id="defaultSSLConfig" trustDefaultCerts="true"/>
</server>
