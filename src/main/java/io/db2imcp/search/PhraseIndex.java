package io.db2imcp.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.NoMergeScheduler;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.StringHelper;

/**
 * Phrases in a Lucene index on the heap, each with the number of its owner. Lucene's own scores are
 * not used: they count the documents that are hidden from a caller. Thread-safe once built.
 */
final class PhraseIndex {
  private static final String TERM = "term";
  private static final String ATTACHMENT = "attachment";
  private static final int PERCENT = 100;

  /** What is known of a document without reading it. */
  private record Shape(Phrase.Kind kind, int length) {}

  private final DirectoryReader reader;
  private final int[] owners;
  private final List<Shape> shapes;
  private final long bytes;

  private PhraseIndex(Builder built) throws IOException {
    built.writer.close();
    reader = DirectoryReader.open(built.directory);
    owners = built.owners.build().toArray();
    shapes = List.copyOf(built.shapes);
    long size = 2L * Integer.BYTES * owners.length;
    for (String file : built.directory.listAll()) {
      size += built.directory.fileLength(file);
    }
    bytes = size;
  }

  /** Holds nothing but heap, so one that is abandoned need not be closed. */
  static final class Builder {
    private final Directory directory = new ByteBuffersDirectory();
    private final IntStream.Builder owners = IntStream.builder();
    private final List<Shape> shapes = new ArrayList<>();
    private final Map<Shape, Shape> sharedShapes = new HashMap<>();
    // Without merges, documents keep the numbers of the order in which they were added.
    private final IndexWriter writer =
        unchecked(
            () ->
                new IndexWriter(
                    directory,
                    new IndexWriterConfig()
                        .setMergePolicy(NoMergePolicy.INSTANCE)
                        .setMergeScheduler(NoMergeScheduler.INSTANCE)));

    void add(int owner, Phrase phrase) {
      if (!phrase.terms().isEmpty()) {
        Document document = new Document();
        phrase.terms().forEach(term -> document.add(new StringField(TERM, term, Field.Store.NO)));
        add(owner, new Shape(phrase.kind(), phrase.length()), document);
      }
    }

    /** Keeps a text in compressed form, and gives the number for {@link #attachment}. */
    int attach(String text) {
      Document document = new Document();
      document.add(new StoredField(ATTACHMENT, text));
      add(-1, new Shape(Phrase.Kind.COLUMN, 0), document);
      return shapes.size() - 1;
    }

    private void add(int owner, Shape shape, Document document) {
      unchecked(() -> writer.addDocument(document));
      owners.add(owner);
      shapes.add(sharedShapes.computeIfAbsent(shape, first -> first));
    }

    PhraseIndex build() {
      return unchecked(() -> new PhraseIndex(this));
    }
  }

  long bytes() {
    return bytes;
  }

  String attachment(int number) {
    return unchecked(() -> reader.storedFields().document(number).get(ATTACHMENT));
  }

  /**
   * What the phrases of each owner say of the words. An owner that has none of them is left out.
   */
  Map<Integer, Evidence> find(List<SearchWord> words) {
    List<byte[]> percents =
        words.stream().map(word -> unchecked(() -> likenessByPhrase(word))).toList();
    Map<Integer, Evidence> found = new HashMap<>();
    double[] likeness = new double[words.size()];
    for (int phrase = 0; phrase < owners.length; phrase++) {
      boolean any = false;
      for (int word = 0; word < likeness.length; word++) {
        likeness[word] = percents.get(word)[phrase] / (double) PERCENT;
        any |= likeness[word] > 0;
      }
      if (any) {
        Shape shape = shapes.get(phrase);
        found
            .computeIfAbsent(owners[phrase], first -> new Evidence(words))
            .add(shape.kind(), shape.length(), likeness);
      }
    }
    return found;
  }

  private byte[] likenessByPhrase(SearchWord word) throws IOException {
    byte[] percents = new byte[owners.length];
    Terms all = MultiTerms.getTerms(reader, TERM);
    if (all == null) {
      return percents;
    }
    TermsEnum terms = all.iterator();
    for (String listed : word.listedTerms()) {
      if (terms.seekExact(new BytesRef(listed))) {
        mark(terms, word, percents);
      }
    }
    BytesRef initial = new BytesRef(Character.toString(word.text().codePointAt(0)));
    boolean more = terms.seekCeil(initial) != TermsEnum.SeekStatus.END;
    while (more && StringHelper.startsWith(terms.term(), initial)) {
      mark(terms, word, percents);
      more = terms.next() != null;
    }
    return percents;
  }

  private static void mark(TermsEnum term, SearchWord word, byte[] percents) throws IOException {
    long percent = Math.round(PERCENT * word.likeness(term.term().utf8ToString()));
    if (percent > 0) {
      PostingsEnum phrases = term.postings(null, PostingsEnum.NONE);
      while (phrases.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
        percents[phrases.docID()] = (byte) Math.max(percents[phrases.docID()], percent);
      }
    }
  }

  private static <T> T unchecked(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
