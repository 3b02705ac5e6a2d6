package io.db2imcp.definitions;

import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.Origin;
import io.db2imcp.business.Toolset;
import io.db2imcp.config.DefinitionSettings;
import io.db2imcp.config.DefinitionSettings.IbmYaml;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.definitions.yaml.YamlPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of {@code TOOLS_YAML_PATH}, joined by IBM's rules. Needs no container. */
public final class IbmFiles {
  private final IbmYaml settings;
  private final Map<String, SourceConnection> sources = new LinkedHashMap<>();
  private final Map<String, BusinessTool> tools = new LinkedHashMap<>();
  private final Map<String, Toolset> toolsets = new TreeMap<>();
  private final Set<String> disabled = new HashSet<>();
  private final Map<Path, String> skipped = new LinkedHashMap<>();
  private final List<String> misspelt = new ArrayList<>();

  IbmFiles(IbmYaml settings, List<IbmFile> files) {
    this.settings = settings;
    for (IbmFile file : files) {
      misspelt.addAll(file.warnings());
      file.sources().forEach(this::add);
      file.tools().forEach(this::add);
      file.toolsets().forEach(this::add);
      for (String name : file.disabled()) {
        disabled.add(name);
        if (settings.allowDuplicateTools()) {
          tools.remove(name);
        }
      }
    }
    if (settings.validateMerged()) {
      checkReferences();
    }
  }

  /**
   * A file that is YAML but breaks the format's rules is left out: see {@link #warnings}.
   *
   * @param source the settings, which are also the values of {@code ${NAME}}
   * @throws SettingException on bad YAML, if no file is valid, or if the files do not fit together
   */
  public static IbmFiles read(SettingSource source) {
    IbmYaml settings = IbmYaml.read(source);
    List<IbmFile> files = new ArrayList<>();
    Map<Path, String> skipped = new LinkedHashMap<>();
    for (Path path : paths(settings).files()) {
      YamlNode root = YamlFile.read(path, source::raw);
      if (root.has("masking")) {
        // To skip it would leave the columns in clear, behind no more than a warning.
        throw root.require("masking").error("Masks belong in a file that MCP_CUSTOM_TOOLS names.");
      }
      try {
        files.add(IbmFile.read(root));
      } catch (SettingException e) {
        skipped.put(path, String.valueOf(e.getMessage()));
      }
    }
    if (files.isEmpty() && !skipped.isEmpty()) {
      throw new SettingException(
          DefinitionSettings.IBM_PATHS,
          "holds no valid file. " + String.join(" ", skipped.values()));
    }
    try {
      IbmFiles joined = new IbmFiles(settings, files);
      joined.skipped.putAll(skipped);
      joined.checkSelection();
      return joined;
    } catch (SettingException e) {
      // What is missing may well be in a file that was skipped.
      throw skipped.isEmpty()
          ? e
          : new SettingException(
              String.valueOf(e.getMessage()), "Skipped: " + String.join(" ", skipped.values()));
    }
  }

  static YamlPaths paths(IbmYaml settings) {
    return new YamlPaths(DefinitionSettings.IBM_PATHS, settings.paths());
  }

  public List<SourceConnection> sources() {
    return List.copyOf(sources.values());
  }

  /** Sorted by name, whether selected or not, each with the tools that exist and are enabled. */
  public List<Toolset> toolsets() {
    return toolsets.values().stream()
        .map(set -> set.with(set.tools().stream().filter(tools::containsKey).toList()))
        .toList();
  }

  Set<String> disabled() {
    return Set.copyOf(disabled);
  }

  /** Keys that look misspelt, files that were skipped, and tools that loaded but cannot run. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(misspelt);
    skipped.values().forEach(reason -> warnings.add(reason + " The file is skipped."));
    warnings.addAll(IbmFile.defects(tools.values()));
    return warnings;
  }

  /** A start skips an invalid file. A reload fails instead, so that its tools stay. */
  IbmFiles reread(SettingSource source) {
    IbmFiles next = read(source);
    for (Map.Entry<Path, String> file : next.skipped.entrySet()) {
      if (!skipped.containsKey(file.getKey())) {
        throw new SettingException(DefinitionSettings.IBM_PATHS + ":", file.getValue());
      }
    }
    return next;
  }

  /** The selected tools and toolsets. */
  Business business() {
    return business(settings.selectedToolsets());
  }

  /**
   * @param selected the names of toolsets; empty for all tools
   */
  Business business(List<String> selected) {
    List<Toolset> sets = toolsets();
    return new Business(
        List.of(),
        List.of(),
        List.of(),
        tools.values().stream()
            .map(tool -> tool.in(setsHolding(tool, sets)))
            .filter(tool -> selected.isEmpty() || !Collections.disjoint(selected, tool.toolsets()))
            .toList(),
        sets.stream().filter(set -> selected.isEmpty() || selected.contains(set.name())).toList(),
        sources.values().stream().map(SourceConnection::source).toList(),
        MetricModel.NONE);
  }

  private static List<String> setsHolding(BusinessTool tool, List<Toolset> sets) {
    return sets.stream()
        .filter(set -> set.tools().contains(tool.name()))
        .map(Toolset::name)
        .toList();
  }

  private void add(SourceConnection next) {
    SourceConnection first = sources.put(next.source().name(), next);
    if (first != null && !first.isLike(next) && !settings.allowDuplicateSources()) {
      throw duplicate(
          "Another source " + next.source().name(),
          first.source().origin(),
          next.source().origin(),
          "YAML_ALLOW_DUPLICATE_SOURCES");
    }
  }

  private void add(BusinessTool next) {
    BusinessTool first = tools.put(next.name(), next);
    if (first != null && !settings.allowDuplicateTools()) {
      throw duplicate(
          "Another tool " + next.name(),
          first.origin(),
          next.origin(),
          "YAML_ALLOW_DUPLICATE_TOOLS");
    }
  }

  private void add(Toolset next) {
    Toolset first = toolsets.put(next.name(), next);
    if (first != null && settings.mergeToolsets()) {
      List<String> members =
          Stream.concat(first.tools().stream(), next.tools().stream()).distinct().toList();
      String title = next.title() == null ? first.title() : next.title();
      String about = next.description() == null ? first.description() : next.description();
      toolsets.put(next.name(), new Toolset(next.name(), title, about, members, next.origin()));
    }
  }

  private static SettingException duplicate(
      String what, Origin first, Origin next, String setting) {
    return next.error(
        "%s is at %s. Rename one, or set %s=true for the later to win."
            .formatted(what, first, setting));
  }

  private void checkReferences() {
    for (BusinessTool tool : tools.values()) {
      if (tool.options() instanceof IbmOptions options && !sources.containsKey(options.source())) {
        throw tool.origin().error("No file defines the source " + options.source() + ".");
      }
    }
    for (Toolset set : toolsets.values()) {
      for (String member : set.tools()) {
        if (!tools.containsKey(member)
            && !disabled.contains(member)
            && !member.equals(Toolset.IN_EVERY_SET)) {
          throw set.origin()
              .error(
                  "The toolset %s lists %s, which no file defines.".formatted(set.name(), member));
        }
      }
    }
  }

  private void checkSelection() {
    for (String name : settings.selectedToolsets()) {
      if (!toolsets.containsKey(name)) {
        throw SettingSource.invalid(
            DefinitionSettings.SELECTED_TOOLSETS,
            "a list of the toolsets in %s (%s)"
                .formatted(DefinitionSettings.IBM_PATHS, String.join(", ", toolsets.keySet())),
            name);
      }
    }
  }
}
