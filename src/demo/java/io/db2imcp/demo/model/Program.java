package io.db2imcp.demo.model;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a compiler would have recorded of a program. The demo cannot run one.
 *
 * @param type *PGM, *SRVPGM or *QRYDFN
 * @param members the source of each module
 * @param statements its embedded SQL
 */
public record Program(
    Library library,
    String name,
    String type,
    String language,
    @Nullable String text,
    LocalDateTime created,
    List<SourceMember> members,
    List<Reference> references,
    List<String> statements,
    List<Trigger> triggers) {

  public record SourceMember(String library, String file, String member) {}

  /**
   * @param usage for a file, the sum of 1 for input, 2 for output and 4 for update
   */
  public record Reference(String library, String name, String type, int usage) {}

  /** A trigger that ADDPFTRG has added and CHGPFTRG has disabled, since no program can run here. */
  public record Trigger(String name, SqlObject table, String timing, String event) {}

  public boolean isIle() {
    return language.endsWith("LE") || language.equals("C");
  }
}
