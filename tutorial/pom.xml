<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.evenkeel</groupId>
    <artifactId>evenkeel-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>evenkeel-tutorial-lint</artifactId>
  <packaging>pom</packaging>
  <description>Lints the projects in this folder, so that their own builds stay plain. They do not need this file.</description>

  <properties>
    <not.api>true</not.api>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.evenkeel</groupId>
      <artifactId>evenkeel-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.evenkeel</groupId>
      <artifactId>evenkeel-testkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.dyn4j</groupId>
      <artifactId>dyn4j</artifactId>
      <version>5.0.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>lint</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <useModulePath>false</useModulePath>
              <compileSourceRoots>
                <root>${project.basedir}/tag/src/main/java</root>
                <root>${project.basedir}/tag/src/test/java</root>
                <root>${project.basedir}/loop/loop</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=tag,loop</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
