<?xml version="1.0" encoding="UTF-8"?>
<!-- The Liberty server that bin/db2i-mcp runs. To put the WAR in a server of your own, see docs/deploying.md. -->
<server description="db2i-mcp">
  <featureManager>
    <feature>servlet-6.0</feature>
    <feature>cdi-4.0</feature>
    <feature>jndi-1.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
  </featureManager>

  <variable name="db2i.http.host" defaultValue="127.0.0.1"/>
  <variable name="db2i.http.port" defaultValue="9080"/>
  <httpEndpoint id="defaultHttpEndpoint" host="${db2i.http.host}" httpPort="${db2i.http.port}" httpsPort="-1">
    <tcpOptions soReuseAddr="true"/>
  </httpEndpoint>
  <!-- How long a stop waits for open connections. -->
  <variable name="db2i.http.drain" defaultValue="30s"/>
  <channelfw chainQuiesceTimeout="${db2i.http.drain}"/>
  <httpDispatcher enableWelcomePage="false"/>
  <webContainer deferServletLoad="false" displayTextWhenNoErrorPageDefined="The request failed. The server's log has the details."/>

  <!-- Settings are read once, so nothing is watched. -->
  <config updateTrigger="disabled" onError="FAIL"/>
  <applicationMonitor updateTrigger="disabled" dropinsEnabled="false"/>
  <applicationManager startTimeout="10m"/>
  <cdi enableImplicitBeanArchives="false"/>
  <logging hideMessage="CWOWB1009W"/>

  <webApplication id="db2i-mcp" name="db2i-mcp" location="db2i-mcp.war" contextRoot="/">
    <!-- row_history decodes journal entries with jt400's converters. -->
    <classloader commonLibraryRef="jt400"/>
  </webApplication>
  <library id="jt400">
    <file name="${server.config.dir}/jdbc/jt400.jar"/>
  </library>

  <!-- The launcher writes this file: the data sources, and jwt.xml when callers bring tokens. -->
  <include optional="true" location="${server.output.dir}/launch.xml"/>
</server>
