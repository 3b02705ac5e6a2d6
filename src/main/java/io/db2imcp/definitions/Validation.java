package io.db2imcp.definitions;

import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.access.RoleOverlaps;
import io.db2imcp.business.Business;
import io.db2imcp.business.Mask;
import io.db2imcp.config.DefinitionSettings;
import io.db2imcp.config.DefinitionSettings.IbmYaml;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.definitions.yaml.YamlPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks YAML files of tools or roles as a start would, but goes on after a failure. */
public final class Validation {
  private final SettingSource settings;
  private final Map<Path, Business> business = new LinkedHashMap<>();
  private final Map<Path, IbmFile> ibm = new LinkedHashMap<>();
  private final Map<Path, List<Role>> policies = new LinkedHashMap<>();
  private final Map<Path, String> passed = new LinkedHashMap<>();
  private final List<String> failures = new ArrayList<>();
  private final List<Business> joined = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();

  /**
   * @param paths files, folders or globs
   */
  public Validation(List<String> paths, SettingSource settings) {
    this.settings = settings;
    paths.forEach(path -> collectFailure(() -> readAll(path)));
    collectFailure(() -> joined.add(BusinessFiles.join(List.copyOf(business.values()))));
    collectFailure(
        () ->
            joined.add(
                new IbmFiles(IbmYaml.read(settings), List.copyOf(ibm.values()))
                    .business(List.of())));
    if (!business.isEmpty()) { // Otherwise the masks are in files that are not being checked.
      List<Mask> masks = Business.join(List.copyOf(business.values())).masks();
      policies.values().forEach(roles -> collectFailure(() -> Role.requireMasks(roles, masks)));
    }
  }

  /** Each file that is valid by itself, with what it holds. */
  public Map<Path, String> passed() {
    return passed;
  }

  public List<String> failures() {
    return failures;
  }

  /** The files that were read, under the setting that would load them. */
  public Map<String, Set<Path>> filesBySetting() {
    return Map.of(
        DefinitionSettings.BUSINESS_PATHS, business.keySet(),
        DefinitionSettings.IBM_PATHS, ibm.keySet(),
        PolicySettings.FILE, policies.keySet());
  }

  /** What a start would warn of. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    ibm.values().forEach(file -> warnings.addAll(file.warnings()));
    try {
      for (Business files : joined) {
        if (!files.tools().isEmpty()) {
          warnings.addAll(new UnrunnableTools(settings, files, roles()).warnings());
        }
      }
    } catch (SettingException e) {
      warnings.add("The tools were not checked against the settings. " + e.getMessage());
    }
    policies.values().forEach(roles -> warnings.addAll(RoleOverlaps.warnings(roles)));
    return warnings;
  }

  /** A role can allow a function. Unless a policy is being checked, the one in use counts. */
  private List<Role> roles() {
    return policies.isEmpty()
        ? PolicySettings.read(settings).map(PolicyFile::read).map(Policy::roles).orElse(List.of())
        : policies.values().stream().flatMap(List::stream).toList();
  }

  private void readAll(String path) {
    for (Path file : new YamlPaths("The command", List.of(path)).files()) {
      if (seen.add(file.toAbsolutePath().normalize())) {
        collectFailure(() -> read(file));
      }
    }
  }

  private void read(Path path) {
    YamlNode withVariables = YamlFile.read(path, settings::raw);
    if (PolicyFile.looksLikeOne(withVariables)) {
      YamlNode policy = YamlFile.read(path);
      List<Role> roles = PolicyFile.roles(policy);
      PolicyFile.runAs(policy);
      policies.put(path, roles);
      passed.put(path, count(roles, "role"));
      return;
    }
    if (!IbmFile.looksLikeOne(withVariables)) {
      Business file = BusinessFiles.withoutRepeats(List.of(BusinessFile.read(YamlFile.read(path))));
      business.put(path, file);
      String parts = count(file.tools(), "tool") + ", " + count(file.annotations(), "annotation");
      String metrics =
          file.model().metrics().isEmpty() ? "" : ", " + count(file.model().metrics(), "metric");
      passed.put(path, parts + ", " + count(file.masks(), "mask") + metrics);
      return;
    }
    IbmFile file = IbmFile.read(withVariables);
    ibm.put(path, file);
    if (!failures.addAll(IbmFile.defects(file.tools()))) {
      String parts = count(file.tools(), "tool") + ", " + count(file.toolsets(), "toolset");
      passed.put(path, parts + ", " + count(file.sources(), "source"));
    }
  }

  private void collectFailure(Runnable check) {
    try {
      check.run();
    } catch (SettingException e) {
      failures.add(String.valueOf(e.getMessage()));
    }
  }

  private static String count(List<?> things, String noun) {
    return things.size() + " " + noun + (things.size() == 1 ? "" : "s");
  }
}
