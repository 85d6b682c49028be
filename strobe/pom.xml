<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-strobe</artifactId>
  <description>STROBE agents, which each partner can teach in an environment of its own.</description>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-scheme</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-dialogue</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
