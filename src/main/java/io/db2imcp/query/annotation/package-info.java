/** What the business YAML says of a table, followed through aliases, logical files and views. */
@NullMarked
package io.db2imcp.query.annotation;

import org.jspecify.annotations.NullMarked;
