package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.Annotation;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the annotations of an entity whose name a model may only have guessed. */
final class EntitySearch {
  private static final int SHORTEST_PART = 3;

  /**
   * @param partial whether the names only resemble the one asked for
   */
  record Found(List<Annotation> annotations, boolean partial) {}

  private EntitySearch() {}

  /** The exact name; else names that hold it or that it holds; else those sharing most words. */
  static Found find(String typed, List<Annotation> among) {
    String wanted = normal(typed);
    List<Annotation> exact = where(among, wanted::equals);
    if (!exact.isEmpty()) {
      return new Found(exact, false);
    }
    List<Annotation> near =
        where(
            among,
            name ->
                wanted.contains(name)
                    || (wanted.length() >= SHORTEST_PART && name.contains(wanted)));
    if (near.isEmpty()) {
      long most =
          among.stream()
              .map(Annotation::entity)
              .filter(Objects::nonNull)
              .mapToLong(name -> sharedWords(wanted, normal(name)))
              .max()
              .orElse(0);
      near = where(among, name -> most > 0 && sharedWords(wanted, name) == most);
    }
    return new Found(near, !near.isEmpty());
  }

  private static List<Annotation> where(List<Annotation> among, Predicate<String> entity) {
    return among.stream()
        .filter(
            annotation -> annotation.entity() != null && entity.test(normal(annotation.entity())))
        .toList();
  }

  private static long sharedWords(String first, String second) {
    List<String> others = List.of(second.split("_"));
    return Stream.of(first.split("_"))
        .distinct()
        .filter(word -> !word.isEmpty() && others.contains(word))
        .count();
  }

  private static String normal(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s-]+", "_");
  }
}
