package dev.belay.it.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What may use what. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
  private JavaClasses product;

  @BeforeAll
  void readClasses() {
    product =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.belay");
  }

  @Test
  void modulesUseOnlyThoseBeforeThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("core")
        .definedBy("dev.belay.core..")
        .layer("msg")
        .definedBy("dev.belay.msg..")
        .layer("records")
        .definedBy("dev.belay.interfaces..")
        .layer("ros2")
        .definedBy("dev.belay.ros2..")
        .layer("fastdds")
        .definedBy("dev.belay.transport.fastdds..")
        .layer("rcl")
        .definedBy("dev.belay.transport.rcl..")
        .layer("rcljava")
        .definedBy("dev.belay.rcljava..")
        .layer("nav2")
        .definedBy("dev.belay.nav2..")
        .layer("sim")
        .definedBy("dev.belay.sim..")
        .layer("monitor")
        .definedBy("dev.belay.monitor..")
        .layer("mission")
        .definedBy("dev.belay.mission..")
        .layer("cli")
        .definedBy("dev.belay.cli..")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("msg")
        .mayNotAccessAnyLayer()
        .whereLayer("records")
        .mayOnlyAccessLayers("msg")
        .whereLayer("ros2")
        .mayOnlyAccessLayers("core", "msg", "records")
        .whereLayer("fastdds")
        .mayOnlyAccessLayers("msg", "ros2")
        .whereLayer("rcl")
        .mayOnlyAccessLayers("msg", "ros2")
        .whereLayer("rcljava")
        .mayOnlyAccessLayers("msg", "ros2", "rcl")
        .whereLayer("nav2")
        .mayOnlyAccessLayers("core", "msg", "records", "ros2")
        .whereLayer("sim")
        .mayOnlyAccessLayers("core", "msg", "records", "ros2")
        .whereLayer("monitor")
        .mayOnlyAccessLayers("core", "msg", "records", "ros2")
        // These find transports as services, so they name none.
        .whereLayer("mission")
        .mayOnlyAccessLayers("core", "msg", "records", "ros2", "nav2", "monitor")
        .whereLayer("cli")
        .mayOnlyAccessLayers("core", "msg", "records", "ros2", "nav2", "sim", "monitor", "mission")
        .check(product);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.belay.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void theEngineNeedsOnlyTheJdkAndSlf4j() {
    classes()
        .that()
        .resideInAPackage("dev.belay.core..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.belay.core..",
            "java..",
            "javax.xml..",
            "org.xml.sax..",
            "org.slf4j",
            "org.jspecify.annotations")
        .check(product);
  }

  @ParameterizedTest
  @CsvSource({
    "dev.belay.core.script, dev.belay.core..",
    "dev.belay.core.xml, dev.belay.core..",
    "dev.belay.rcljava.., dev.belay.rcljava..",
  })
  void internalPackagesStayInTheirModule(String internal, String module) {
    classes()
        .that()
        .resideInAPackage(internal)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAPackage(module)
        .check(product);
  }

  /**
   * A process can load a native library and Fast DDS's profiles only once, and has one guardian.
   */
  @Test
  void onlyWhatAProcessHasOnceHasStaticVariables() {
    fields()
        .that()
        .areStatic()
        .and()
        .areNotDeclaredIn("dev.belay.transport.fastdds.NativeLibrary")
        .and()
        .areNotDeclaredIn("dev.belay.transport.rcl.NativeLibrary")
        .and()
        .areNotDeclaredIn("dev.belay.transport.rcl.UdpProfile")
        .and()
        .areNotDeclaredIn("dev.belay.ros2.guardian.GuardianKeeper")
        .should()
        .beFinal()
        .check(product);
  }
}
