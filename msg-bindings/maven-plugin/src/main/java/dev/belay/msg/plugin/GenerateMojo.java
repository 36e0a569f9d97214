package dev.belay.msg.plugin;

import com.palantir.javapoet.ClassName;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Generates records from ROS 2 interface definitions, and puts the definitions in the jar. */
@Mojo(
    name = "generate",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class GenerateMojo extends AbstractMojo {
  /**
   * Folders that are ROS packages or hold some; every type in them gets a record. By default it is
   * {@code src/main/ros}, which may be missing if {@code types} is given.
   */
  @Parameter private List<File> packages = List.of();

  /** Bundled or installed packages ({@code pkg}) and types ({@code pkg/msg/T}) to generate. */
  @Parameter private List<String> types = List.of();

  /** Install prefixes in which to look for other packages, before the bundled ones. */
  @Parameter private List<File> prefixes = List.of();

  /** The Java package under which each ROS package gets a subpackage of its own. */
  @Parameter(defaultValue = Generator.STANDARD_PACKAGE)
  private String javaPackage;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  private MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    try (URLClassLoader dependencies = dependencies()) {
      generate(dependencies);
    } catch (IllegalArgumentException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("cannot generate records: " + e, e);
    }
  }

  private void generate(ClassLoader dependencies) throws IOException {
    Map<String, Path> own =
        SourcePackages.find(
            packages.isEmpty() ? SourcePackages.byDefault(project.getBasedir(), types) : packages);
    List<Interfaces> distros =
        RecordShape.PRECEDENCE.stream()
            .map(distro -> interfaces(distro, own, dependencies))
            .toList();
    Generator generator = new Generator(distros, javaPackage, name -> has(dependencies, name));
    own.keySet().forEach(generator::request);
    types.forEach(generator::request);

    Map<String, String> sources = generator.sources();
    OutputFolder sourceFolder = output("generated-sources");
    OutputFolder resourceFolder = output("generated-resources");
    int changed =
        sourceFolder.update(sources) + resourceFolder.update(generator.resources(own.keySet()));
    getLog().info(sources.size() + " ROS types, " + changed + " files changed");

    project.addCompileSourceRoot(sourceFolder.root().toString());
    Resource resources = new Resource();
    resources.setDirectory(resourceFolder.root().toString());
    project.addResource(resources);
  }

  private Interfaces interfaces(Distro distro, Map<String, Path> own, ClassLoader dependencies) {
    List<Path> paths = prefixes.stream().map(File::toPath).toList();
    Interfaces interfaces =
        Interfaces.resolve(paths, distro, Map.of()).withClassLoader(dependencies);
    for (Map.Entry<String, Path> pkg : own.entrySet()) {
      interfaces = interfaces.withPackage(pkg.getKey(), pkg.getValue());
    }
    return interfaces;
  }

  private OutputFolder output(String kind) {
    return new OutputFolder(
        Path.of(project.getBuild().getDirectory(), kind, "belay-" + execution.getExecutionId()));
  }

  private URLClassLoader dependencies() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Artifact artifact : project.getArtifacts()) {
      urls.add(artifact.getFile().toURI().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), null);
  }

  private static boolean has(ClassLoader loader, ClassName name) {
    return loader.getResource(name.reflectionName().replace('.', '/') + ".class") != null;
  }
}
