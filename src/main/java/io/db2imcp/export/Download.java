package io.db2imcp.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.OptionalInt;

/** A live export, with its file open: deleting it now does not cut this download short. */
public final class Download implements Closeable {
  private final ExportFolder folder;
  private final Export export;
  private final InputStream content;
  private OptionalInt ticket = OptionalInt.empty();

  Download(ExportFolder folder, Export export) throws IOException {
    this.folder = folder;
    this.export = export;
    content = Files.newInputStream(folder.file(export.fileName()));
  }

  public Export export() {
    return export;
  }

  /** Uses up one of the link's downloads. False if others have taken them all. */
  public boolean claim() throws IOException {
    ticket = folder.takeTicket(export);
    return ticket.isPresent();
  }

  /** Undoes a claim, when nothing was sent. */
  public void giveBack() throws IOException {
    folder.addTicket(ticket.orElseThrow());
    ticket = OptionalInt.empty();
  }

  public void sendTo(OutputStream out) throws IOException {
    content.transferTo(out);
  }

  /** Deletes the export if this was its last download. */
  @Override
  public void close() throws IOException {
    content.close();
    if (ticket.isPresent() && !folder.hasTickets(export)) {
      folder.delete();
    }
  }
}
