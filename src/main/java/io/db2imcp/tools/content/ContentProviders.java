package io.db2imcp.tools.content;

import io.db2imcp.tools.request.GrantedTools;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The resources, prompts, completions and instructions that go with a request's tools. */
@Singleton
public class ContentProviders {
  private final List<ContentProvider> all;

  @Inject
  ContentProviders(Instance<ContentProvider> beans) {
    all =
        beans.stream()
            .sorted(
                Comparator.comparingInt(ContentProvider::rank)
                    .thenComparing(bean -> bean.getClass().getSimpleName()))
            .toList();
  }

  public Stream<Resources> resources(GrantedTools granted) {
    return of(Resources.class, granted);
  }

  public Stream<Prompt> prompts(GrantedTools granted) {
    return of(Prompt.class, granted)
        .filter(prompt -> prompt.spec().needs().stream().allMatch(granted::has));
  }

  public Stream<Completer> completers(GrantedTools granted) {
    return of(Completer.class, granted);
  }

  /** Empty when there is nothing to say. */
  public Optional<String> instructions(GrantedTools granted) {
    return of(ServerInstructions.class, granted)
        .flatMap(instructions -> instructions.paragraphs(granted).stream())
        .reduce((first, second) -> first + "\n\n" + second);
  }

  private <T extends ContentProvider> Stream<T> of(Class<T> type, GrantedTools granted) {
    return all.stream()
        .filter(
            bean -> type.isInstance(bean) && bean.vocabulary() == granted.request().vocabulary())
        .map(type::cast);
  }
}
