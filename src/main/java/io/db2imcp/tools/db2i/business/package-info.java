/** Tools and resources that come from the business YAML. */
@NullMarked
package io.db2imcp.tools.db2i.business;

import org.jspecify.annotations.NullMarked;
