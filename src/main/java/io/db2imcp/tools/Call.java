package io.db2imcp.tools;

import io.db2imcp.audit.CallFacts;
import io.db2imcp.config.Settings;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.query.QueryResult;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleLists;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.Request;
import io.db2imcp.tools.request.ToolScope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call in progress: its arguments, its session, and what it adds to the reply. */
public final class Call {
  public static final String SYSTEM = "system";
  public static final String CONTEXT = "context";
  private static final int MAX_INTENT = 500;

  private final String name;
  private final @Nullable ToolScope tool;
  private final GrantedTools granted;
  private final Map<String, @Nullable Object> arguments;
  private final @Nullable Object system;
  private final @Nullable Object context;
  private final long startNanos = System.nanoTime();
  private final CallFacts facts = new CallFacts();
  private final List<String> warnings = new ArrayList<>();
  private final List<Reply.Link> links = new ArrayList<>();
  private final List<Runnable> undoSteps = new ArrayList<>();
  private @Nullable Session session;
  private @Nullable String cutWarning;
  private int budget = AnswerSpace.NO_BUDGET;

  /**
   * @param name what the audit record calls it
   * @param tool the tool called; for a resource or a prompt, the one whose rights it needs
   */
  public Call(
      String name,
      ToolScope tool,
      Map<String, ? extends @Nullable Object> given,
      GrantedTools granted) {
    this.name = name;
    this.tool = tool;
    this.granted = granted;
    facts.roles(granted.grant(tool).roleNames());
    arguments = new LinkedHashMap<>(given);
    Object chosen = tool.takesSystem() ? arguments.remove(SYSTEM) : null;
    system = chosen == null || chosen.toString().isBlank() ? tool.pinnedSystem() : chosen;
    context = tool.declares(CONTEXT) ? null : arguments.remove(CONTEXT);
  }

  /**
   * A call by a name that the caller is not granted. It has no rights, so it can open no system.
   */
  public Call(String name, GrantedTools granted) {
    this.name = name;
    this.granted = granted;
    facts.roles(granted.grant().roleNames());
    tool = null;
    arguments = Map.of();
    system = null;
    context = null;
  }

  /**
   * Opens the system that the caller chose, or else the default.
   *
   * @throws Failure if the caller has no such system
   */
  public Session session() {
    if (session == null) {
      session =
          granted.open(
              Objects.requireNonNull(tool), system == null ? null : system.toString(), facts);
      facts.system(session.system().name());
      facts.roles(session.rights().grant().roleNames());
    }
    return session;
  }

  public VisibleCatalog catalog() {
    return session().catalog();
  }

  public VisibleLists lists() {
    return session().lists();
  }

  public Settings settings() {
    return granted.settings();
  }

  /** What else this caller may use, and the definitions that hold for this call. */
  public GrantedTools granted() {
    return granted;
  }

  public Request request() {
    return granted.request();
  }

  public CallFacts facts() {
    return facts;
  }

  /** Adds to the result's {@code warnings}, which the model is to pass on. */
  public void warn(String warning) {
    warnings.add(warning);
  }

  /**
   * Says that the result lacks rows. This comes first, and is replaced if a budget cuts it further.
   */
  public void warnOfCut(String warning) {
    cutWarning = warning;
  }

  /** Passes on the warnings of a query whose rows the result shows. */
  public void warnOf(QueryResult result) {
    List<String> all = result.warnings();
    if (result.truncated()) {
      warnOfCut(all.get(0));
    }
    warnings.addAll(all.subList(result.truncated() ? 1 : 0, all.size()));
  }

  public List<String> warnings() {
    return Stream.concat(Stream.ofNullable(cutWarning), warnings.stream()).toList();
  }

  public List<String> warningsExceptCut() {
    return List.copyOf(warnings);
  }

  public void keepWithin(int characters) {
    budget = characters;
  }

  /** What a tool gives to {@code Queries.collect} for the rows that it answers with. */
  public AnswerSpace space() {
    return new AnswerSpace(budget, request().space().memory());
  }

  public void attach(Reply.Link link) {
    links.add(link);
  }

  public List<Reply.Link> links() {
    return List.copyOf(links);
  }

  /** Runs if the call fails from here on, as it does when its audit record cannot be written. */
  public void undoOnFailure(Runnable step) {
    undoSteps.add(step);
  }

  public void undo() {
    undoSteps.forEach(Runnable::run);
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  public String name() {
    return name;
  }

  /** The arguments as they came, without {@code system} and {@code context}. */
  public Map<String, @Nullable Object> arguments() {
    return arguments;
  }

  public @Nullable ToolScope tool() {
    return tool;
  }

  public @Nullable String intent() {
    String text = context instanceof String given ? given.strip() : "";
    return text.isEmpty() ? null : text.substring(0, Math.min(text.length(), MAX_INTENT));
  }
}
