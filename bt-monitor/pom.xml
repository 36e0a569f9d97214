<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.belay</groupId>
    <artifactId>belay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>belay-monitor</artifactId>
  <description>Traces, the live page, reports and Groot2.</description>

  <dependencies>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-ros2</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.zeromq</groupId>
      <artifactId>jeromq</artifactId>
      <version>0.6.0</version>
    </dependency>
    <dependency>
      <groupId>org.msgpack</groupId>
      <artifactId>msgpack-core</artifactId>
      <version>0.9.12</version>
    </dependency>
    <!-- Page.java names this version too. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>d3-hierarchy</artifactId>
      <version>3.1.2</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-sim</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Checks the page's scripts for wrong imports, undefined or unused names and dead code. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>com.google.javascript</groupId>
          <artifactId>closure-compiler</artifactId>
          <!-- Newer ones need Java 21. -->
          <version>v20240317</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>lint-page</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.basedir}/src/main/resources/dev/belay/monitor/page</workingDirectory>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-XX:TieredStopAtLevel=1</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>com.google.javascript.jscomp.CommandLineRunner</argument>
                    <argument>--checks_only</argument>
                    <argument>--module_resolution=BROWSER_WITH_TRANSFORMED_PREFIXES</argument>
                    <argument>--browser_resolver_prefix_replacements=belay/=/</argument>
                    <argument>--jscomp_off=checkTypes</argument>
                    <argument>--jscomp_error=const</argument>
                    <argument>--jscomp_error=checkVars</argument>
                    <argument>--jscomp_error=suspiciousCode</argument>
                    <argument>--jscomp_error=undefinedVars</argument>
                    <argument>--jscomp_error=unusedLocalVariables</argument>
                    <argument>--jscomp_error=uselessCode</argument>
                    <argument>*.js</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>format-page</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>sh</executable>
                  <arguments>
                    <argument>-c</argument>
                    <!-- Other versions break lines elsewhere. 14 is that of Debian 12 and Ubuntu 22.04. -->
                    <argument>clang-format --version | grep -qv 'version 14[.]' || clang-format --dry-run --Werror src/main/resources/dev/belay/monitor/page/*.js</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
