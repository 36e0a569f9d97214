<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.belay</groupId>
    <artifactId>belay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>belay-transport-rcljava</artifactId>
  <description>The part of the rcljava transport that is compiled against the user's rcljava.</description>

  <dependencies>
    <dependency>
      <groupId>dev.belay</groupId>
      <artifactId>belay-rcljava-mapping</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- An automatic module, since a named one could not read rcljava's jars on the class path. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.belay.rcljava.binding</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <!-- rcljava.prefix is a list like AMENT_PREFIX_PATH, which a system dependency cannot search. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>find-rcljava</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <exportAntProperties>true</exportAntProperties>
              <target>
                <pathconvert property="rcljava.jars">
                  <path path="${rcljava.prefix}"/>
                  <compositemapper>
                    <globmapper from="*" to="*/share/rcljava/java/rcljava.jar"/>
                    <globmapper from="*" to="*/share/rcljava_common/java/rcljava_common.jar"/>
                    <globmapper from="*" to="*/share/rcl_interfaces/java/rcl_interfaces_messages.jar"/>
                    <globmapper from="*" to="*/share/builtin_interfaces/java/builtin_interfaces_messages.jar"/>
                  </compositemapper>
                </pathconvert>
                <available property="rcljava.found" resource="org/ros2/rcljava/RCLJava.class"
                           classpath="${rcljava.jars}"/>
                <fail unless="rcljava.found"
                      message="No prefix of rcljava.prefix has share/rcljava/java/rcljava.jar."/>
                <property name="rcljava.classpath" refid="maven.test.classpath"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArguments>
            <classpath>${rcljava.classpath}${path.separator}${rcljava.jars}</classpath>
          </compilerArguments>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <ROS_LOCALHOST_ONLY>1</ROS_LOCALHOST_ONLY>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
