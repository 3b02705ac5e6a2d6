package io.db2imcp.guard;

import io.db2imcp.business.Origin;
import java.util.function.Supplier;

/**
 * Why a mask, a row rule or a denial is not in force on a system.
 *
 * @param reason a sentence for a caller, which names no table
 * @param forOperator a sentence with the names and the effect. To find them can take many reads
 */
public record PolicyFault(Origin origin, String reason, Supplier<String> forOperator) {}
