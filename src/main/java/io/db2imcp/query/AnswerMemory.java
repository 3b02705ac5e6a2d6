package io.db2imcp.query;

import io.db2imcp.scheduling.Uptime;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * The part of the heap that large answers share, from their first rows until their last byte has
 * left. A result waits while there is no room, and room is made by dropping the answers that their
 * clients do not read. Thread-safe.
 */
@Singleton
public class AnswerMemory {
  /** What an answer may take without asking, so that small ones never wait for large ones. */
  public static final int FREE_BYTES = 1 << 16;

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
  private static final Duration LONGEST_SEND = Duration.ofSeconds(20);
  private static final long POLL_MILLIS = 100;

  private final long capacity;
  private final Uptime uptime;
  private final Map<Share, Sending> sending = new HashMap<>();
  private long held;

  private record Sending(Duration since, Runnable drop) {}

  @Inject
  AnswerMemory(Uptime uptime) {
    this(Runtime.getRuntime().maxMemory() / 3, uptime);
  }

  AnswerMemory(long capacity, Uptime uptime) {
    this.capacity = capacity;
    this.uptime = uptime;
  }

  /** For work that is no answer to a client, and so competes with none. */
  public static Share unshared() {
    return new AnswerMemory(Long.MAX_VALUE, new Uptime()).open();
  }

  public Share open() {
    return new Share();
  }

  private boolean makeRoomFor(long bytes) {
    if (capacity - held < bytes) {
      Map.copyOf(sending)
          .forEach(
              (share, send) -> {
                if (uptime.hasPassed(LONGEST_PAUSE, share.lastProgress)
                    || uptime.hasPassed(LONGEST_SEND, send.since())) {
                  send.drop().run();
                  share.close();
                }
              });
    }
    return capacity - held >= bytes;
  }

  /** What one request holds. */
  public final class Share implements AutoCloseable {
    private volatile long bytes;
    private volatile boolean closed;
    private volatile Duration lastProgress = Duration.ZERO;

    private Share() {}

    /**
     * Takes all that a result may come to need in one step, since results that each held a part
     * would wait for one another. For the same reason, a request that holds some does not wait.
     *
     * @return the bytes taken, which are at most all that there are; 0 if it gave up
     */
    long take(long wanted, BooleanSupplier givesUp) {
      long amount = Math.min(wanted, capacity);
      synchronized (AnswerMemory.this) {
        try {
          while (!closed && !makeRoomFor(amount)) {
            if (bytes > 0 || givesUp.getAsBoolean()) {
              return 0;
            }
            AnswerMemory.this.wait(POLL_MILLIS);
          }
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          return 0;
        }
        hold(bytes + amount);
        return closed ? 0 : amount;
      }
    }

    void giveBack(long amount) {
      synchronized (AnswerMemory.this) {
        hold(bytes - amount);
      }
    }

    /**
     * The answer is complete, and from here on only its bytes are held.
     *
     * @param drop frees them. It is run if the client reads too slowly while memory is short
     */
    public void beginSending(long size, Runnable drop) {
      if (bytes > 0 || size > FREE_BYTES) {
        synchronized (AnswerMemory.this) {
          hold(size);
          makeRoomFor(0);
          progressed();
          sending.put(this, new Sending(lastProgress, drop));
        }
      }
    }

    /** The client has taken more of the answer. */
    public void progressed() {
      lastProgress = uptime.now();
    }

    @Override
    public void close() {
      synchronized (AnswerMemory.this) {
        hold(0);
        closed = true;
        sending.remove(this);
      }
    }

    private void hold(long total) {
      if (!closed && total != bytes) {
        held += total - bytes;
        bytes = total;
        AnswerMemory.this.notifyAll();
      }
    }
  }
}
