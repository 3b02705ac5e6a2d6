package io.db2imcp.definitions;

import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.SettingException;
import io.db2imcp.config.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The definitions, with what a reload must know of their files.
 *
 * @param policyHash the SHA-256 of the policy file; null if there is none
 * @param disabledTools those of IBM's format that are switched off
 */
record HashedFiles(DefinitionFiles files, @Nullable String policyHash, Set<String> disabledTools) {
  static HashedFiles read(Settings settings, Supplier<DefinitionFiles> reader) {
    String before = hashOfPolicy(settings);
    DefinitionFiles files = reader.get();
    if (!Objects.equals(before, hashOfPolicy(settings))) {
      throw new SettingException(
          PolicySettings.FILE, "names a file that changed while it was read.");
    }
    return new HashedFiles(
        files,
        before,
        settings.definitions().ibm().watch()
            ? IbmFiles.read(settings.source()).disabled()
            : Set.of());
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
}
