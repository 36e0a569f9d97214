<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: its versions of JUnit, slf4j and Gson would be forced on whoever imports this. -->
  <groupId>dev.belay</groupId>
  <artifactId>belay-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>The versions of Belay's libraries.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-msg</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-msg-standard</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-ros2</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-transport-fastdds</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-rcljava-mapping</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-transport-rcljava</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-nav2</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-sim</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-monitor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.belay</groupId>
        <artifactId>belay-mission</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
