package io.db2imcp.tools.ibmi;

import io.db2imcp.business.Toolset;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.json.Json;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.content.CodedFailure;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.intercept.Gateway;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.ToolScope;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code toolsets://} and {@code toolsets://NAME}. They show only tools that the caller has. */
@Dependent
record ToolsetResources(Gateway gateway) implements Resources {
  private static final String SCHEME = "toolsets://";
  private static final String JSON = "application/json";
  private static final int NO_TOOLSETS = -32009;

  private record Listed(String name, String description, List<String> tools, int toolCount) {
    String uri() {
      return SCHEME + Resources.segment(name);
    }
  }

  private record Statistics(List<String> multiToolsetTools, Map<String, Integer> toolsetCounts) {}

  private record Overview(
      int totalToolsets,
      long totalTools,
      List<Listed> toolsets,
      Statistics statistics,
      String timestamp) {}

  @Inject
  ToolsetResources {}

  @Override
  public Vocabulary vocabulary() {
    return Vocabulary.IBMI;
  }

  @Override
  public List<Entry> list(GrantedTools granted) {
    List<Entry> entries = new ArrayList<>();
    for (Listed set : toolsets(granted)) {
      entries.add(new Entry(set.uri(), "toolsets-resource-" + set.name(), set.description(), JSON));
    }
    if (!entries.isEmpty()) {
      entries.add(
          0, new Entry(SCHEME, "toolsets-resource-all", "Every toolset, with its tools", JSON));
    }
    return entries;
  }

  @Override
  public Optional<Content> read(String uri, GrantedTools granted) {
    if (!uri.startsWith(SCHEME)) {
      return Optional.empty();
    }
    List<Listed> all = toolsets(granted);
    if (all.isEmpty()) {
      throw new CodedFailure(NO_TOOLSETS, "There are no toolsets.");
    }
    List<Listed> asked =
        all.stream().filter(set -> uri.equals(SCHEME) || uri.equals(set.uri())).toList();
    if (asked.isEmpty()) {
      return Optional.empty();
    }
    ToolScope member = granted.find(asked.get(0).tools().get(0)).orElseThrow();
    Overview overview =
        gateway.read(
            new Call("resource:toolsets", member, Map.of("uri", uri), granted),
            call -> overview(asked, all));
    return Optional.of(new Content(JSON, Json.MAPPER.writeValueAsString(overview), null, true));
  }

  private static List<Listed> toolsets(GrantedTools granted) {
    List<Listed> sets = new ArrayList<>();
    for (Toolset set : granted.definitions().business().toolsets()) {
      if (set.tools().stream().anyMatch(granted::has)) {
        List<String> tools =
            Stream.concat(set.tools().stream(), Stream.of(Toolset.IN_EVERY_SET))
                .distinct()
                .filter(granted::has)
                .toList();
        String description =
            Objects.requireNonNullElse(set.description(), "Tools for " + set.name());
        sets.add(new Listed(set.name(), description, tools, tools.size()));
      }
    }
    return sets;
  }

  private static Overview overview(List<Listed> asked, List<Listed> all) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    Map<String, Integer> memberships = new LinkedHashMap<>();
    for (Listed set : all) {
      counts.put(set.name(), set.toolCount());
      set.tools().forEach(tool -> memberships.merge(tool, 1, Integer::sum));
    }
    memberships.values().removeIf(count -> count == 1);
    return new Overview(
        asked.size(),
        asked.stream().flatMap(set -> set.tools().stream()).distinct().count(),
        asked,
        new Statistics(List.copyOf(memberships.keySet()), counts),
        Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
  }
}
