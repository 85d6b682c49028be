<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-host</artifactId>
  <description>What every driver needs of the machine that it runs on: files, the heap and chance.</description>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-scenes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-bdi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-strobe</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>../protocols</directory>
        <targetPath>parley/host/protocols</targetPath>
      </resource>
    </resources>
  </build>
</project>
