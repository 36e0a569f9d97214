<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <!-- The parent brings Java 17, JUnit, AssertJ and Belay's linters. A project of your own needs none. -->
  <parent>
    <groupId>dev.belay</groupId>
    <artifactId>belay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>belay-example-sprayer</artifactId>
  <description>An example project with its own action and its own node.</description>

  <properties>
    <belay.version>${project.version}</belay.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-ros2</artifactId>
      <version>${belay.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-nav2</artifactId>
      <version>${belay.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-sim</artifactId>
      <version>${belay.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>sprayer</finalName>
    <plugins>
      <!-- Generates records from src/main/ros, and puts the definitions in the jar. -->
      <plugin>
        <groupId>dev.belay</groupId>
        <artifactId>belay-msg-maven-plugin</artifactId>
        <version>${belay.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
            <configuration>
              <javaPackage>com.example</javaPackage>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
