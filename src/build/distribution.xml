<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes db2i-mcp.zip, and unpacks it to target/db2i-mcp. Nothing is taken from a server that has
     run, so the zip cannot hold a key or a password. -->
<project name="distribution" default="zip">
  <property name="server" value="db2i-mcp/wlp/usr/servers/db2i"/>
  <target name="zip">
    <delete file="target/db2i-mcp.zip"/>
    <!-- Java archives classes only if its class path has no folder. -->
    <jar destfile="target/bootstrap.jar" basedir="target/classes" includes="io/db2imcp/cli/Bootstrap.class"/>
    <zip destfile="target/db2i-mcp.zip" level="1">
      <zipfileset src="target/liberty-minified.zip" excludes="wlp/usr/**" prefix="db2i-mcp"/>
      <zipfileset dir="target/liberty/wlp" includes="LICENSE NOTICES" prefix="db2i-mcp/wlp"/>
      <zipfileset file="target/bootstrap.jar" prefix="db2i-mcp/lib"/>
      <zipfileset dir="src/main/sh" prefix="db2i-mcp/bin" filemode="755"/>
      <zipfileset dir="." includes="README.md LICENSE docs/**" prefix="db2i-mcp"/>
      <zipfileset file="server.xml" prefix="${server}"/>
      <zipfileset dir="liberty" prefix="${server}"/>
      <!-- Expanded, because the command line runs from these classes too. -->
      <zipfileset src="target/db2i-mcp.war" excludes="WEB-INF/lib/**" prefix="${server}/apps/db2i-mcp.war"/>
      <!-- The WAR's libraries go on Java's class path. There Liberty does not search them for
           annotations, and they are loaded once for the command line and the application. -->
      <mappedresources>
        <zipfileset src="target/db2i-mcp.war" includes="WEB-INF/lib/*.jar"/>
        <globmapper from="WEB-INF/lib/*" to="db2i-mcp/lib/*"/>
      </mappedresources>
      <zipfileset file="target/db2i-mcp-demo.jar" prefix="${server}/jdbc"/>
      <zipfileset file="${net.sf.jt400:jt400:jar}" fullpath="${server}/jdbc/jt400.jar"/>
    </zip>
    <delete dir="target/db2i-mcp"/>
    <unzip src="target/db2i-mcp.zip" dest="target"/>
    <chmod dir="target/db2i-mcp/bin" includes="*" perm="755"/>
    <!-- The archive fits only this Java and this folder, so the zip has none. Not every Java makes one. -->
    <exec executable="target/db2i-mcp/bin/db2i-mcp" osfamily="unix" failonerror="false">
      <arg value="archive-classes"/>
      <env key="JAVA_HOME" value="${java.home}"/>
    </exec>
  </target>
</project>
