package io.db2imcp.release;

import io.db2imcp.json.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Describes a command line as JSON, and finds the changes to it that could break a script. */
final class Flags {
  private Flags() {}

  /** An entry for each command, for each name of each flag, and for each positional parameter. */
  static ObjectNode of(CommandLine command) {
    ObjectNode all = Json.MAPPER.createObjectNode();
    String path = command.getCommandSpec().qualifiedName();
    all.putObject(path);
    for (OptionSpec option : command.getCommandSpec().options()) {
      for (String name : option.names()) {
        describe(option, all.putObject(path + " " + name));
      }
    }
    for (PositionalParamSpec parameter : command.getCommandSpec().positionalParameters()) {
      describe(parameter, all.putObject(path + " #" + parameter.index().min()));
    }
    command.getSubcommands().values().forEach(subcommand -> all.setAll(of(subcommand)));
    return all;
  }

  private static void describe(ArgSpec argument, ObjectNode entry) {
    Class<?> type = argument.type();
    entry
        .put("type", type.isEnum() ? "choice" : type.getSimpleName())
        .put("arity", argument.arity().min() + ".." + argument.arity().max())
        .put("split", argument.splitRegex())
        .put("required", argument.required())
        .put("default", String.valueOf(argument.initialValue()));
    if (type.isEnum()) {
      argument.completionCandidates().forEach(entry.putArray("choices")::add);
    }
  }

  /** One line for each breaking change. Additions give none, unless they are required. */
  static List<String> changes(JsonNode released, JsonNode current) {
    List<String> found = new ArrayList<>();
    released.forEachEntry(
        (name, before) -> {
          JsonNode after = current.path(name);
          if (after.isMissingNode()) {
            found.add(name + ": removed");
            return;
          }
          for (String aspect : List.of("type", "arity", "split", "default")) {
            if (!before.path(aspect).equals(after.path(aspect))) {
              found.add(name + ": " + aspect + " changed");
            }
          }
          if (!after.path("choices").values().containsAll(before.path("choices").values())) {
            found.add(name + ": a choice was removed");
          }
        });
    current.forEachEntry(
        (name, after) -> {
          if (after.path("required").asBoolean(false)
              && released.has(name.substring(0, name.lastIndexOf(' ')))
              && !released.path(name).path("required").asBoolean(false)) {
            found.add(name + ": newly required");
          }
        });
    return found;
  }
}
