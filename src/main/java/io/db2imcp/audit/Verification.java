package io.db2imcp.audit;

import java.util.List;

/**
 * What checking some logs found.
 *
 * @param faults the earliest first; empty if the logs are intact
 * @param torn the places of lines that a crash cut short. Their calls were never answered
 */
public record Verification(List<String> faults, List<String> torn, List<Chain> chains) {
  /**
   * The part of one chain that the logs hold.
   *
   * @param head the hash of its last record
   */
  public record Chain(String id, boolean keyed, long first, long last, String head) {}
}
