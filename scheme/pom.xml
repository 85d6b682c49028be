<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-scheme</artifactId>
  <description>R7RS Scheme, metered, with worlds that are cheap to clone and can be stored.</description>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-kernel</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
