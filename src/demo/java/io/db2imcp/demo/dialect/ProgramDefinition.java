package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.Program;
import io.db2imcp.demo.model.Program.Reference;
import io.db2imcp.demo.model.Program.SourceMember;
import io.db2imcp.demo.model.Program.Trigger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** Reads CREATE PROGRAM, the demo's own words for what a compiler would do. */
record ProgramDefinition(Context context, LocalDateTime time) {

  /**
   * @param kind PROGRAM, SERVICE PROGRAM or QUERY
   */
  Definition read(String kind) {
    Tokens in = context.in();
    Context.Name name = context.objectName();
    Library library = context.library(name.library());
    String language = in.take("LANGUAGE") ? in.name() : "";
    String text = in.take("TEXT") ? in.string() : null;
    LocalDateTime created = in.take("COMPILED") ? LocalDateTime.parse(in.string()) : time;
    List<SourceMember> members = new ArrayList<>();
    List<Reference> references = new ArrayList<>();
    List<String> statements = new ArrayList<>();
    List<Trigger> triggers = new ArrayList<>();
    while (!in.atEnd()) {
      switch (in.expect("SOURCE", "FILE", "CALLS", "BINDS", "SQL", "TRIGGER")) {
        case "SOURCE" -> {
          Context.Name file = context.objectName();
          members.add(new SourceMember(file.library(), file.name(), in.enclosed(in::name)));
        }
        case "FILE" -> references.add(reference("*FILE"));
        case "CALLS" -> references.add(reference("*PGM"));
        case "BINDS" -> references.add(reference("*SRVPGM"));
        case "SQL" -> statements.add(in.string());
        default -> triggers.add(trigger());
      }
    }
    String type = kind.equals("QUERY") ? "*QRYDFN" : kind.equals("PROGRAM") ? "*PGM" : "*SRVPGM";
    Program program =
        new Program(
            library,
            name.name(),
            type,
            language,
            text,
            created,
            members,
            references,
            statements,
            triggers);
    return new Definition(library, List.of(), () -> context.dictionary().add(program));
  }

  private Reference reference(String type) {
    Tokens in = context.in();
    Context.Name name = context.objectName();
    int usage = type.equals("*FILE") ? 8 : 0;
    if (in.take("FOR")) {
      usage =
          in.list(() -> in.expect("INPUT", "OUTPUT", "UPDATE")).stream()
              .mapToInt(word -> 1 << List.of("INPUT", "OUTPUT", "UPDATE").indexOf(word))
              .sum();
    }
    return new Reference(name.qualified() ? name.library() : "*LIBL", name.name(), type, usage);
  }

  private Trigger trigger() {
    Tokens in = context.in();
    String name = in.name();
    String timing = in.expect("BEFORE", "AFTER");
    String event = in.expect("INSERT", "UPDATE", "DELETE");
    in.expect("ON");
    return new Trigger(name, context.file(context.objectName()), timing, event);
  }
}
