<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.evenkeel</groupId>
    <artifactId>evenkeel-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>evenkeel-web</artifactId>
  <description>The browser and Node client, as resources that the server serves.</description>

  <properties>
    <not.api>true</not.api>
  </properties>
  <build>
    <resources>
      <resource>
        <directory>src</directory>
        <targetPath>dev/evenkeel/web</targetPath>
      </resource>
    </resources>
  </build>
</project>
