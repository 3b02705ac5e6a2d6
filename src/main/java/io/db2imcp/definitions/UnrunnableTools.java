package io.db2imcp.definitions;

import io.db2imcp.access.Role;
import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.Db2iOptions;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.guard.allow.AllowedServices;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the YAML tools that the settings would refuse at every call. It asks no system. */
record UnrunnableTools(SettingSource settings, Business business, List<Role> roles) {
  List<String> warnings() {
    return business.tools().stream()
        .flatMap(
            tool ->
                reason(tool)
                    .map(
                        reason ->
                            "%s: Tool %s can never run. %s"
                                .formatted(tool.origin(), tool.name(), reason))
                    .stream())
        .toList();
  }

  private Optional<String> reason(BusinessTool tool) {
    IbmOptions ibm = tool.options() instanceof IbmOptions options ? options : null;
    if (ibm != null && ibm.defect() != null) {
      return Optional.empty(); // Its file has named it.
    }
    if (ibm != null
        && business.sources().stream().noneMatch(source -> source.name().equals(ibm.source()))) {
      return Optional.of("No file defines its source " + ibm.source() + ".");
    }
    if (ibm != null && ibm.runsArgument()) {
      return Optional.empty();
    }

    String sql = tool.bindNulls().text();
    if (sql.length() > QuerySettings.read(settings).maxLength()) {
      return Optional.of("Its statement is longer than QUERY_MAX_LENGTH.");
    }
    boolean mayWrite = ibm != null && !ibm.security().readOnly();
    LibrarySet allowed = allowedLibraries(tool);
    try {
      ParsedQuery query = mayWrite ? QueryParser.parseQueryOrChange(sql) : QueryParser.parse(sql);
      return (mayWrite ? Optional.<String>empty() : acting(query))
          .or(() -> outside(allowed, query));
    } catch (NotReadOnlyException e) {
      return mayWrite && allowed.isAll()
          ? Optional.empty()
          : Optional.of("The guard refuses its statement: " + e.getMessage() + ".");
    } catch (SqlSyntaxException e) {
      // Without an allowlist, such a statement goes to Db2 as it is.
      return allowed.isAll()
          ? Optional.empty()
          : Optional.of(
              "Allowed schemas are set, and the guard cannot read its statement: "
                  + e.getMessage()
                  + ".");
    }
  }

  private Optional<String> acting(ParsedQuery query) {
    List<String> listed =
        Stream.concat(
                QuerySettings.read(settings).allowedFunctions().stream(),
                roles.stream().flatMap(role -> role.functions().stream()))
            .toList();
    return query.references().stream()
        .filter(reference -> reference.kind() == Reference.Kind.FUNCTION)
        .map(Reference::name)
        .filter(name -> !name.isQualified() || Library.isIbms(name.parts().get(0)))
        .map(name -> name.last())
        .filter(name -> IbmNames.actsUnlisted(name, listed))
        .findFirst()
        .map(name -> name + " has side effects" + AllowedServices.NEEDS_WRITE + ".");
  }

  /**
   * What the system that the tool names allows, or the default system. A tool may end up on either.
   */
  private LibrarySet allowedLibraries(BusinessTool tool) {
    String system =
        tool.options() instanceof IbmOptions ibm
            ? ibm.source()
            : ((Db2iOptions) tool.options()).system();
    // Profiles have lists of their own. The caller may choose one, and only the launcher reads
    // them.
    if (settings.text("DB2I_PROFILES").isPresent()
        && (system == null || settings.raw(Settings.LAUNCHED).isEmpty())) {
      return LibrarySet.ALL;
    }
    return SystemSettings.read(
            settings, Objects.requireNonNullElse(system, SystemSettings.DEFAULT_SYSTEM))
        .allowedLibraries()
        .union(SystemSettings.read(settings, SystemSettings.DEFAULT_SYSTEM).allowedLibraries());
  }

  private static Optional<String> outside(LibrarySet allowed, ParsedQuery query) {
    return query.references().stream()
        .filter(
            reference -> reference.kind() == Reference.Kind.TABLE && reference.name().isQualified())
        .map(Reference::name)
        .filter(
            name ->
                !Table.isDummy(name.parts().get(0), name.last())
                    && !allowed.contains(name.parts().get(0)::equals))
        .findFirst()
        .map(
            name ->
                "The allowed schemas lack the library of "
                    + name
                    + ", unless they hold it under its other name.");
  }
}
