<?xml version="1.0" encoding="UTF-8"?>
<!-- The server.xml of the container image: one IBM i, callers with tokens, and TLS ended in front. -->
<server description="db2i-mcp">
  <featureManager>
    <feature>servlet-6.0</feature>
    <feature>cdi-4.0</feature>
    <feature>jndi-1.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
  </featureManager>

  <include location="ibmi.xml"/>
  <include location="jwt.xml"/>
  <include location="tls.xml"/>
  <include location="metrics.xml"/>
  <include location="telemetry.xml"/>

  <variable name="MCP_HTTP_HOST" defaultValue="*"/>
  <variable name="MCP_HTTP_PORT" defaultValue="9080"/>
  <httpEndpoint id="defaultHttpEndpoint" host="${MCP_HTTP_HOST}" httpPort="${MCP_HTTP_PORT}" httpsPort="-1"/>
  <httpDispatcher enableWelcomePage="false"/>
  <webContainer deferServletLoad="false" displayTextWhenNoErrorPageDefined="The request failed. The server's log has the details."/>

  <variable name="DB2I_SECURE" defaultValue="true"/>
  <dataSource id="default">
    <properties.db2.i.toolbox secure="${DB2I_SECURE}"/>
  </dataSource>

  <config updateTrigger="disabled"/>
  <applicationMonitor updateTrigger="disabled" dropinsEnabled="false"/>
  <applicationManager startTimeout="10m"/>
  <cdi enableImplicitBeanArchives="false"/>
  <logging hideMessage="CWOWB1009W"/>

  <webApplication id="db2i-mcp" name="db2i-mcp" location="db2i-mcp.war" contextRoot="/">
    <!-- row_history decodes journal entries with jt400's converters. -->
    <classloader commonLibraryRef="jt400"/>
  </webApplication>
</server>
