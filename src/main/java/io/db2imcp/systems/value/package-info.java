/** The values that go into a statement and come out of it, with no digit lost. */
@NullMarked
package io.db2imcp.systems.value;

import org.jspecify.annotations.NullMarked;
