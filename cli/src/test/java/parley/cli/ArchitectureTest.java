package parley.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("parley");
  private static final String[] PURE = {
    "parley.kernel..",
    "parley.scenes..",
    "parley.commitments..",
    "parley.bdi..",
    "parley.scheme..",
    "parley.dialogue..",
    "parley.strobe.."
  };

  @ParameterizedTest
  @CsvSource({
    "parley.kernel.., org.pcollections..",
    "parley.scenes.., parley.kernel..",
    "parley.commitments.., parley.kernel..",
    "parley.bdi.., parley.kernel.. parley.commitments parley.commitments.rules parley.commitments.live",
    "parley.scheme.., parley.kernel..",
    "parley.dialogue.., parley.kernel..",
    "parley.strobe.., parley.kernel.. parley.scheme.. parley.dialogue",
    "parley.host.., parley.scheme.heap parley.scheme.library parley.kernel.. parley.scenes parley.commitments parley.bdi parley.bdi.syntax parley.bdi.plans parley.commitments.rules",
    "parley.runtime.., parley.dialogue parley.strobe parley.scheme parley.kernel.. parley.scenes parley.commitments parley.bdi.. parley.host tools.jackson.core..",
    "parley.checker.., parley.kernel.. parley.scenes parley.host",
    "parley.checker.search.., parley.kernel.. parley.host parley.checker.values parley.checker.trace",
    "parley.drawing.., parley.kernel.. parley.checker parley.checker.trace org.eclipse..",
    "parley.aide.., parley.kernel.. parley.host parley.runtime.. parley.checker.guard tools.jackson.core io.netty.. org.bouncycastle.. javax..",
    "parley.journal.., parley.kernel.. parley.host parley.runtime.. parley.strobe parley.dialogue com.zaxxer.. org.flywaydb.. javax.sql",
    "parley.server.., parley.kernel.. parley.host parley.runtime parley.journal parley.checker.. parley.drawing io.javalin.. org.eclipse.jetty.. jakarta.servlet.. io.micrometer.. io.opentelemetry..",
    "parley.cli.., parley.journal parley.server parley.strobe parley.scheme.. org.jline.. parley.kernel.. parley.aide.. parley.bdi.. parley.scenes parley.commitments parley.host parley.runtime parley.checker.. parley.drawing tools.jackson.core.. picocli.. org.tomlj.."
  })
  void aModuleUsesOnlyTheRowsAboveItAndItsOwnLibraries(String module, String allowed) {
    classes()
        .that()
        .resideInAPackage(module)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            ("java.. org.jspecify.. " + module + " " + allowed).strip().split(" ", -1))
        .check(CODE);
  }

  @Test
  void theLanguagesTouchNoInputOutputThreadOrChance() {
    noClasses()
        .that()
        .resideInAnyPackage(PURE)
        .and()
        .doNotHaveFullyQualifiedName("parley.scheme.library.Resources")
        .and()
        .doNotHaveFullyQualifiedName("parley.dialogue.Suspension")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(io|nio(?!\\.charset)|net|time|security|util\\.concurrent|util\\.random)\\..*"
                + "|java\\.lang\\.(Thread.*|Runtime|Process.*)|java\\.util\\.(Timer|Date|UUID|.*Random)")
        .check(CODE);
  }

  @Test
  void theLanguagesTouchNoClockOrConsole() {
    noClasses()
        .that()
        .resideInAnyPackage(PURE)
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "is of System, or Math.random",
                access ->
                    access.getName().equals("random")
                        || (access.getTargetOwner().isEquivalentTo(System.class)
                            && !access.getName().equals("arraycopy"))))
        .check(CODE);
  }

  @Test
  void packagesAreNamedAfterConceptsAndFormNoCycle() {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..common..", "..impl..", "..manager..")
        .check(CODE);
    slices().matching("parley.(**)").should().beFreeOfCycles().check(CODE);
  }
}
