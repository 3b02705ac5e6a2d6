package io.db2imcp.access;

import io.db2imcp.business.TableName;
import java.util.Collection;
import java.util.Set;

/** What a caller may see of the names that definitions hold. */
public interface Sight {
  boolean sees(String library);

  /** Those of the tables that the caller may see, library included. */
  Set<TableName> visible(Collection<TableName> tables);
}
