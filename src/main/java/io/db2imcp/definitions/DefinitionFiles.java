package io.db2imcp.definitions;

import io.db2imcp.access.Definitions;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.access.RoleOverlaps;
import io.db2imcp.business.Business;
import io.db2imcp.config.DefinitionSettings;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.definitions.yaml.YamlPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the files that the settings name held at one moment. Reading them asks no system and needs
 * no container, so the launcher does it too. Each mistake is a {@link SettingException} with its
 * file, line and cause.
 */
public final class DefinitionFiles {
  private final Settings settings;
  private final Business business;
  private final IbmFiles ibm;
  private final Definitions definitions;
  private final @Nullable String policyHash;

  private DefinitionFiles(Settings settings, Business business, IbmFiles ibm) {
    this.settings = settings;
    this.business = business;
    this.ibm = ibm;
    Business all = Business.join(List.of(business, ibm.business()));
    policyHash = hashOfPolicy(settings);
    Optional<Policy> policy = settings.definitions().policy().map(PolicyFile::read);
    if (!Objects.equals(policyHash, hashOfPolicy(settings))) {
      throw new SettingException(
          PolicySettings.FILE, "names a file that changed while it was read.");
    }
    policy.ifPresent(read -> Role.requireMasks(read.roles(), all.masks()));
    definitions = new Definitions(all, policy);
  }

  public static DefinitionFiles read(Settings settings) {
    return new DefinitionFiles(settings, readBusiness(settings), IbmFiles.read(settings.source()));
  }

  /** Reads again what is {@link #watched}. The rest stays as it was at the start. */
  DefinitionFiles reread() {
    DefinitionSettings own = settings.definitions();
    return new DefinitionFiles(
        settings,
        own.watchBusiness() ? readBusiness(settings) : business,
        own.ibm().watch() ? ibm.reread(settings.source()) : ibm);
  }

  static List<YamlPaths> watched(DefinitionSettings settings) {
    List<YamlPaths> watched = new ArrayList<>();
    if (settings.watchBusiness()) {
      watched.add(businessPaths(settings));
    }
    if (settings.ibm().watch() && !settings.ibm().paths().isEmpty()) {
      watched.add(IbmFiles.paths(settings.ibm()));
    }
    settings.policy().map(PolicyFile::paths).ifPresent(watched::add);
    return watched;
  }

  public Definitions definitions() {
    return definitions;
  }

  /** The SHA-256 of the policy file; null if there is none. */
  @Nullable String policyHash() {
    return policyHash;
  }

  private static @Nullable String hashOfPolicy(Settings settings) {
    return settings
        .definitions()
        .policy()
        .map(policy -> sha256(PolicyFile.paths(policy).files().get(0)))
        .orElse(null);
  }

  private static String sha256(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(in);
    } catch (IOException e) {
      throw new SettingException(file + ":", "The file cannot be read: " + e);
    }
  }

  /** The IBM-format tools that are switched off. */
  Set<String> disabledTools() {
    return ibm.disabled();
  }

  List<String> warnings() {
    List<Role> roles = definitions.policy().map(Policy::roles).orElse(List.of());
    return Stream.of(
            ibm.warnings(),
            new UnrunnableTools(settings.source(), definitions.business(), roles).warnings(),
            RoleOverlaps.warnings(roles))
        .flatMap(List::stream)
        .toList();
  }

  private static YamlPaths businessPaths(DefinitionSettings settings) {
    return new YamlPaths(DefinitionSettings.BUSINESS_PATHS, settings.businessPaths());
  }

  private static Business readBusiness(Settings settings) {
    return BusinessFiles.join(
        businessPaths(settings.definitions()).files().stream()
            .map(YamlFile::read)
            .map(BusinessFile::read)
            .toList());
  }
}
