/** The statements of the operations toolset, which we ship as YAML. */
@NullMarked
package io.db2imcp.catalog.operations;

import org.jspecify.annotations.NullMarked;
