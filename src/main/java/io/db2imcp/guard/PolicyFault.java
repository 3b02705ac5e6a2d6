package io.db2imcp.guard;

import io.db2imcp.business.Origin;
import java.util.function.Supplier;

/**
 * Why a mask, a row rule or a denial is not in force on a system.
 *
 * @param reason a sentence for a caller, which names no table
 * @param forOperator a sentence with the names and the effect. To find them can take many reads
 * @param isMistake false for a pattern that matches nothing, which may be meant for what is created
 *     later
 */
public record PolicyFault(
    Origin origin, String reason, Supplier<String> forOperator, boolean isMistake) {
  PolicyFault(Origin origin, String reason, Supplier<String> forOperator) {
    this(origin, reason, forOperator, true);
  }
}
