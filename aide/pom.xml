<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-aide</artifactId>
  <description>The network: aides, the nameserver, and scenes and residents that join them.</description>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-checker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
  </dependencies>
</project>
