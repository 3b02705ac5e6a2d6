package io.db2imcp.systems.value;

import io.db2imcp.failure.Failure;

/** A value that the driver would have cut to fit its marker. */
public final class ValueDoesNotFit extends Failure {
  private static final long serialVersionUID = 1L;

  private final int position;

  /**
   * @param position of the marker, from 1
   */
  public ValueDoesNotFit(int position) {
    super(
        Kind.BAD_PARAMS,
        ("The value for marker %d has more characters or digits than the column or type it is used"
                + " with, and would be cut. Check the value, or give the marker a wider type, as in"
                + " CAST(? AS VARCHAR(100)) or CAST(? AS DECIMAL(31, 10)).")
            .formatted(position));
    this.position = position;
  }

  public int position() {
    return position;
  }
}
