<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-checker</artifactId>
  <description>The exhaustive checker, the simulator, and traces.</description>

  <properties>
    <!-- These tests search for long, and some fill the heap. -->
    <test.tier>4</test.tier>
    <test.parallel>false</test.parallel>
  </properties>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-scenes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-host</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-runtime</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
