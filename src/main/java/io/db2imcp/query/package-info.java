/** The only way to run SQL that a caller or a YAML file wrote: checked, masked and recorded. */
@NullMarked
package io.db2imcp.query;

import org.jspecify.annotations.NullMarked;
