/** What an object is built on, and what is built on it. */
@NullMarked
package io.db2imcp.catalog.dependency;

import org.jspecify.annotations.NullMarked;
