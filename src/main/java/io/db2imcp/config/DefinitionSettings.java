package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Optional;

/**
 * Where the operator's YAML files are, and how they are loaded. Paths are files, folders or globs.
 *
 * @param ibm for files in the format of IBM's ibmi-mcp-server
 */
public record DefinitionSettings(
    List<String> businessPaths,
    boolean watchBusiness,
    IbmYaml ibm,
    Optional<PolicySettings> policy) {
  public static final String BUSINESS_PATHS = "MCP_CUSTOM_TOOLS";
  public static final String IBM_PATHS = "TOOLS_YAML_PATH";
  public static final String SELECTED_TOOLSETS = "SELECTED_TOOLSETS";

  /**
   * How IBM-format files are joined.
   *
   * @param selectedToolsets empty for all tools
   * @param mergeToolsets whether toolsets of one name join their lists; else the later wins
   * @param validateMerged whether a name that no file defines stops the start
   */
  public record IbmYaml(
      List<String> paths,
      List<String> selectedToolsets,
      boolean allowDuplicateSources,
      boolean allowDuplicateTools,
      boolean mergeToolsets,
      boolean validateMerged,
      boolean watch) {

    public static IbmYaml read(SettingSource source) {
      return new IbmYaml(
          pathList(source, IBM_PATHS),
          source.list(SELECTED_TOOLSETS),
          source.flag("YAML_ALLOW_DUPLICATE_SOURCES", false),
          source.flag("YAML_ALLOW_DUPLICATE_TOOLS", false),
          source.flag("YAML_MERGE_ARRAYS", true),
          source.flag("YAML_VALIDATE_MERGED", true),
          source.flag("YAML_AUTO_RELOAD", true));
    }
  }

  static DefinitionSettings read(SettingSource source) {
    List<String> businessPaths = pathList(source, BUSINESS_PATHS);
    boolean watch = source.flag("MCP_CUSTOM_TOOLS_WATCH", false);
    if (watch && businessPaths.isEmpty()) {
      throw new SettingException(
          "MCP_CUSTOM_TOOLS_WATCH", "needs files in " + BUSINESS_PATHS + ".");
    }
    IbmYaml ibm = IbmYaml.read(source);
    if (!ibm.paths().isEmpty() && !Endpoints.read(source).serves(Vocabulary.IBMI)) {
      throw new SettingException(
          IBM_PATHS,
          "names tools of IBM's vocabulary, which no endpoint serves with MCP_VOCABULARY=db2i."
              + " Set MCP_VOCABULARY to ibmi or both.");
    }
    return new DefinitionSettings(businessPaths, watch, ibm, PolicySettings.read(source));
  }

  /** A comma between braces belongs to a glob. */
  private static List<String> pathList(SettingSource source, String name) {
    List<String> parts = source.list(name);
    return parts.isEmpty() ? parts : List.of(String.join(",", parts).split(",(?![^{]*})"));
  }
}
