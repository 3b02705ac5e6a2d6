package io.db2imcp.audit;

import io.db2imcp.config.AuditKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks logs that are given in any order. Each file is read once, into runs of records that follow
 * one another; the runs of each chain are then put in order, and each must follow on from the one
 * before.
 */
public final class Verifier {
  /** Reading stops after this many faults, so that memory stays bounded. */
  private static final int MAX_FAULTS = 1000;

  /**
   * The keys to check the logs with, and how strictly.
   *
   * @param heads hashes kept elsewhere, each of which must be a record's
   * @param allowUnkeyed whether records without a key pass even though keys are given
   * @param allowPartial whether a chain may begin at any record
   */
  public record Options(
      List<AuditKey> keys, List<String> heads, boolean allowUnkeyed, boolean allowPartial) {}

  /** Where a record is, without its text. */
  private record Position(Seal seal, Path file, long line) {
    @Override
    public String toString() {
      return "record %d of chain %s (%s:%d)".formatted(seal.seq(), seal.chain(), file, line);
    }
  }

  /**
   * @param opensFile whether a server began a chain or a file with its first record
   */
  private record Run(Position first, Position last, boolean opensFile) {}

  private record Head(Seal seal, Path file) {}

  private record Fault(long seq, String text) {}

  private final Options options;
  private final Map<@Nullable String, Hasher> hashers = new HashMap<>();
  private final Set<String> unseenHeads;
  private final Map<String, List<Run>> runsByChain = new LinkedHashMap<>();
  private final Set<String> chainsWithoutKey = new HashSet<>();
  private final List<Fault> faults = new ArrayList<>();
  private final List<String> torn = new ArrayList<>();

  /** What each head file says was written last, until that record is met. */
  private final Map<String, Head> unseenHeadFiles = new LinkedHashMap<>();

  private final Map<String, Long> tornAfter = new HashMap<>();
  private int breaks;

  private Verifier(Options options) {
    this.options = options;
    unseenHeads = new LinkedHashSet<>(options.heads());
    options.keys().stream().map(Hasher::of).forEach(hasher -> hashers.put(hasher.keyId(), hasher));
    if (options.keys().isEmpty() || options.allowUnkeyed()) {
      hashers.put(null, Hasher.of(null));
    }
  }

  public static Verification verify(Collection<Path> files, Options options) throws IOException {
    Verifier verifier = new Verifier(options);
    // The head files come first, since a running server writes to its log before its head file.
    for (Path file : files) {
      HeadFile.peek(file)
          .ifPresent(
              seal ->
                  verifier.unseenHeadFiles.put(seal.hash(), new Head(seal, HeadFile.beside(file))));
    }
    for (Path file : files) {
      verifier.read(file);
    }
    return verifier.conclude();
  }

  private void read(Path file) throws IOException {
    long lastSeq = 0;
    String lastChain = "";
    try (TrailReader reader = new TrailReader(file)) {
      for (TrailReader.Line line = reader.next();
          line != null && faults.size() + breaks < MAX_FAULTS;
          line = reader.next()) {
        Seal seal = line.seal();
        if (line.torn()) {
          torn.add(line.place());
          tornAfter.put(lastChain, lastSeq);
        } else if (line.isNewer()) {
          fault(
              lastSeq + 1,
              line.place() + " is in a newer format than this release reads, or was changed");
        } else if (seal == null) {
          fault(
              lastSeq + 1, line.place() + " is not a sealed record: it was changed, or put there");
        } else {
          Position position = new Position(seal, file, line.number());
          checkHash(position, line.bytes());
          addToRun(position, line);
          lastSeq = seal.seq();
          lastChain = seal.chain();
          unseenHeadFiles.remove(seal.hash());
        }
      }
    }
  }

  private void checkHash(Position position, String bytes) {
    Seal seal = position.seal();
    Hasher hasher = hashers.get(seal.keyId());
    if (hasher != null && seal.fits(bytes, hasher)) {
      unseenHeads.remove(seal.hash());
    } else if (hasher != null) {
      fault(seal.seq(), position + " was changed");
    } else if (chainsWithoutKey.add(seal.chain())) {
      String problem =
          seal.keyId() == null
              ? " has no key, so anyone could have written it. If it is from before the key was set, add --allow-unkeyed"
              : " cannot be checked without key %s. Set MCP_AUDIT_KEY or add --key-file"
                  .formatted(seal.keyId());
      fault(seal.seq(), position + problem);
    }
  }

  private void addToRun(Position position, TrailReader.Line line) {
    List<Run> runs =
        runsByChain.computeIfAbsent(position.seal().chain(), chain -> new ArrayList<>());
    Run open = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (open != null && open.last().file().equals(position.file())) {
      Seal before = open.last().seal();
      if (position.seal().seq() == before.seq() + 1
          && position.seal().prev().equals(before.hash())) {
        runs.set(runs.size() - 1, new Run(open.first(), position, open.opensFile()));
        return;
      }
      breaks++;
    }
    boolean continued = RecordEncoder.CONTINUED.equals(line.json().path("event").asString(""));
    runs.add(new Run(position, position, position.seal().seq() == 1 || continued));
  }

  private Verification conclude() {
    List<Verification.Chain> chains = new ArrayList<>();
    for (List<Run> runs : runsByChain.values()) {
      runs.sort(Comparator.comparingLong(run -> run.first().seal().seq()));
      Position first = runs.get(0).first();
      if (!runs.get(0).opensFile() && !options.allowPartial()) {
        fault(first.seal().seq() - 1, "at least one record was removed before " + first);
      }
      Position last = runs.get(0).last();
      for (Run run : runs.subList(1, runs.size())) {
        checkJoint(last, run.first());
        last = run.last().seal().seq() > last.seal().seq() ? run.last() : last;
      }
      Seal head = last.seal();
      chains.add(
          new Verification.Chain(
              head.chain(), head.keyId() != null, first.seal().seq(), head.seq(), head.hash()));
    }
    for (String head : unseenHeads) {
      fault(
          Long.MAX_VALUE,
          "no record has the hash "
              + head
              + ": the log was cut short or rewritten, or a file is missing");
    }
    if (chains.isEmpty()) {
      fault(Long.MAX_VALUE, "the files hold no record");
    }
    unseenHeadFiles.values().forEach(head -> checkHeadFile(head, chains));
    return new Verification(
        faults.stream().sorted(Comparator.comparingLong(Fault::seq)).map(Fault::text).toList(),
        List.copyOf(torn),
        chains);
  }

  private void checkHeadFile(Head head, List<Verification.Chain> chains) {
    Seal seal = head.seal();
    Optional<Verification.Chain> chain =
        chains.stream().filter(found -> found.id().equals(seal.chain())).findFirst();
    long last = chain.map(Verification.Chain::last).orElse(0L);
    // A power cut can tear the last record and yet keep its seal. A server that starts allows for
    // this too.
    boolean lastIsTorn =
        seal.seq() == last + 1 && tornAfter.getOrDefault(seal.chain(), -1L) == last;
    // Where the log was rotated after the head file was read, that record is in an older file.
    boolean rotated = chain.filter(found -> found.first() > seal.seq()).isPresent();
    if (!lastIsTorn && !rotated) {
      fault(
          Long.MAX_VALUE,
          "record %d of chain %s, which %s names as the last one written, is missing: the log was cut short or rewritten, or its newest file was not given"
              .formatted(seal.seq(), seal.chain(), head.file()));
    }
  }

  private void checkJoint(Position before, Position after) {
    long expected = before.seal().seq() + 1;
    long found = after.seal().seq();
    if (found > expected) {
      String missing =
          found == expected + 1
              ? "record %d was".formatted(expected)
              : "records %d to %d were".formatted(expected, found - 1);
      fault(expected, missing + " removed before " + after);
    } else if (found < expected) {
      fault(found, after + " occurs twice");
    } else if (!after.seal().prev().equals(before.seal().hash())) {
      fault(expected - 1, before + " was changed: it is not the record that the next one follows");
    } else if (after.file().equals(before.file()) && after.line() < before.line()) {
      fault(expected - 1, before + " was reordered: it stands after " + after);
    }
  }

  private void fault(long seq, String text) {
    faults.add(new Fault(seq, text));
  }
}
