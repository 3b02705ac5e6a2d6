<?xml version="1.0" encoding="UTF-8"?>
<!-- Fills the demo's template, unless it is newer than the demo's classes and scripts. -->
<project name="demo-template" default="fill">
  <property name="folder" location="${demo.classes}/io/db2imcp/demo/store"/>
  <uptodate property="filled" targetfile="${folder}/template.mv.db">
    <srcfiles dir="${demo.classes}" excludes="**/*.mv.db"/>
  </uptodate>
  <target name="fill" unless="filled">
    <java classname="io.db2imcp.demo.store.Template" fork="true" failonerror="true"
          jvm="${java.home}/bin/java" classpath="${demo.classes}:${com.h2database:h2:jar}">
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
      <arg file="${folder}"/>
    </java>
  </target>
</project>
