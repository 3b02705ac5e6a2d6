<server>
  <include location="${server.config.dir}/demo.xml"/>
  <dataSource id="other" jndiName="jdbc/db2i/other" type="java.sql.Driver" transactional="false">
    <jdbcDriver libraryRef="db2i-demo"/>
    <properties url="jdbc:db2i-demo:${server.output.dir}/other"/>
  </dataSource>
</server>
