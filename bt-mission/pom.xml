<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.belay</groupId>
    <artifactId>belay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>belay-mission</artifactId>
  <description>The front door: a whole ROS node that runs missions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-nav2</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-monitor</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- Only BelayMeters uses it. -->
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-transport-fastdds</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-transport-rcl</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-sim</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
