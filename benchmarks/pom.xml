<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>parley</groupId>
    <artifactId>parley</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>parley-benchmarks</artifactId>
  <description>Parley beside its peers.</description>

  <dependencies>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-aide</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>parley</groupId>
      <artifactId>parley-journal</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-remote_2.13</artifactId>
      <version>1.7.0</version>
    </dependency>
    <dependency>
      <groupId>io.github.jason-lang</groupId>
      <artifactId>jason-interpreter</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>com.github.arvyy</groupId>
      <artifactId>kawa</artifactId>
      <version>3.1.1</version>
    </dependency>
    <dependency>
      <groupId>io.temporal</groupId>
      <artifactId>temporal-sdk</artifactId>
      <version>1.42.0</version>
    </dependency>
    <!-- Without a provider, SLF4J complains on the console. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-dependency-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
