<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-drawing</artifactId>
  <description>Sequence charts and state diagrams, as SVG, Mermaid and DOT.</description>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-checker</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
